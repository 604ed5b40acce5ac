// Runs a program on every input and with every failure, and keeps its faults.
#pragma once
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <set>
#include <tuple>
#include <vector>

enum Kind { Device, Pinned, Pageable, Stream, Event };

struct Resource {
  Kind Is;
  size_t Bytes;
  int Line;
  bool Live = true;
  bool Misused = false;
};

inline std::vector<Resource> Resources;
inline std::set<std::tuple<int, const char *, bool>> Faults;
inline std::vector<char> IsTested;
inline int TestedCalls, FailingCall;
inline bool NullMisused;
inline jmp_buf Exit;

// An address is a resource's number and an offset, so none is ever reused.
inline void *add(Resource New) {
  Resources.push_back(New);
  return reinterpret_cast<void *>(Resources.size() << 32);
}
inline Resource *find(const void *Pointer) {
  const uintptr_t Number = reinterpret_cast<uintptr_t>(Pointer) >> 32;
  return Number ? &Resources[Number - 1] : nullptr;
}
inline uint32_t offset(const void *Pointer) {
  return reinterpret_cast<uintptr_t>(Pointer);
}

inline void fault(const char *Rule, int Line, Resource *On, bool Counts = true) {
  bool &Misused = On ? On->Misused : NullMisused;
  Faults.insert({Line, Rule, Counts && !Misused});
  Misused |= Counts;
}

inline bool fails(int Line) {
  return Line < IsTested.size() && IsTested[Line] && ++TestedCalls == FailingCall;
}

using Main = int (*)(int, char **);
using Inputs = std::vector<std::vector<const char *>>;

inline void runOnce(Main Start, std::vector<const char *> Words, int Failing) {
  Resources.clear();
  TestedCalls = 0;
  FailingCall = Failing;
  NullMisused = false;
  // `exit` comes back here, since it must run no destructor.
  if (setjmp(Exit))
    return;
  Start(Words.size(), const_cast<char **>(Words.data()));
  for (Resource &It : Resources)
    if (It.Live)
      fault("resource-leak", It.Line, &It, false);
}

inline void explore(int Program, Main Start, std::set<int> TestedLines,
                    const Inputs &All) {
  Faults.clear();
  IsTested.assign(*TestedLines.rbegin() + 1, false);
  for (int Line : TestedLines)
    IsTested[Line] = true;
  for (const auto &Words : All) {
    runOnce(Start, Words, 0);
    for (int Call = TestedCalls; Call > 0; --Call)
      runOnce(Start, Words, Call);
  }
  for (auto [Line, Rule, Counts] : Faults)
    printf("%d %d %s %d\n", Program, Line, Rule, Counts);
}
