#include "driver/result/Recorder.h"
#include "checks/ir/Module.h"
#include "driver/result/Flow.h"
#include "driver/support/Files.h"
#include "driver/support/Hash.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace cudalint {

static unsigned tokenLength(const std::string &Text, unsigned Offset) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.CUDA = Language.LineComment = Language.RawStringLiterals = true;
  clang::Lexer Raw(clang::SourceLocation(), Language, Text.data(),
                   Text.data() + Offset, Text.data() + Text.size());
  clang::Token First;
  Raw.LexFromRawLexer(First);
  return First.getLength();
}

unsigned Recorder::File::lineOf(unsigned Offset) const {
  return upper_bound(LineStarts, Offset) - LineStarts.begin();
}

Statements::Statement Recorder::File::statementAt(unsigned Offset) {
  if (!Split)
    Split.emplace(*Text);
  return Split->around(Offset);
}

Recorder::File &Recorder::file(const std::string &Path) {
  File &Known = Files[Path];
  if (Known.Text)
    return Known;
  const std::string &Text = Sources.text(Path);
  Known = {&Text, isASCII(Text), {0}};
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' || (Text[At] == '\r' && Text[At + 1] != '\n'))
      Known.LineStarts.push_back(At + 1);
  return Known;
}

Place Recorder::place(const std::string &Path, unsigned Offset,
                      unsigned Length) {
  const File &In = file(Path);
  // The file may have shrunk since it was parsed.
  Offset = std::min<size_t>(Offset, In.Text->size());
  Place At{.File = Path, .Line = In.lineOf(Offset), .Offset = Offset};
  const unsigned Start = In.LineStarts[At.Line - 1];
  At.Column = Offset - Start + 1;
  StringRef Line = StringRef(*In.Text).substr(Start);
  if (At.Line == 1 && Line.consume_front(ByteOrderMark))
    At.Column = std::max<int>(1, At.Column - ByteOrderMark.size());
  At.quote(Line, In.IsAscii);
  At.EndColumn = std::min<size_t>(
      size_t{At.Column} + (Length ? Length : tokenLength(*In.Text, Offset)),
      At.SkippedBytes + At.Source.size() + 1);
  return At;
}

Place Recorder::place(ir::Location At) {
  const ir::Span &Range = (*At.In)[At.Span];
  return place((*At.In)[Range.File].Path, Range.Offset);
}

Remark Recorder::remark(const Note &Said) {
  return {place(Said.At), Said.Text};
}

Edit Recorder::edit(const fixes::Replacement &Change) {
  const auto &[Path, Offset, Length] = Change.Old;
  return {place(Path, Offset), place(Path, Offset + Length), Offset,
          StringRef(Sources.text(Path)).substr(Offset, Length).str(),
          Change.Text};
}

/// A macro that only passes its argument on, as error checkers do, is left out.
std::vector<Remark> Recorder::expansions(ir::Location At) {
  const ir::Module &M = *At.In;
  std::vector<Remark> Macros;
  for (ir::ExpansionId In = M[At.Span].Macro; In; In = M[In].Outer)
    if (!M[In].IsArgument && M[In].Definition)
      Macros.insert(Macros.begin(),
                    {place({&M, M[In].Definition}),
                     "expanded from macro '" + M[In].Name + "'"});
  return Macros;
}

CallSite Recorder::site(ir::Location At) {
  const ir::Module &M = *At.In;
  CallSite Result{place(At)};
  for (ir::ExpansionId In = M[At.Span].Macro; In; In = M[In].Outer)
    for (const ir::SpanId Each : {M[In].Definition, M[In].Use})
      if (Each)
        Result.MacroTrail.push_back(place({&M, Each}));
  Result.Function = Functions.at(&M)->around(Result.At.File, Result.At.Offset);
  File &In = file(Result.At.File);
  Statements::Statement Around = In.statementAt(Result.At.Offset);
  Result.Code = std::move(Around.Tokens);
  Result.FirstLine = In.lineOf(Around.Begin);
  Result.LastLine = In.lineOf(Around.End);
  return Result;
}

std::string Recorder::origins(const Finding &Found) {
  std::set<std::string> Codes;
  for (const Note &Each : Found.Notes) {
    if (!Each.At)
      continue;
    const CallSite There = site(Each.At);
    // A function's head would tie the hash to that function's name.
    const StringRef Name =
        StringRef(There.Function).substr(There.Function.rfind(':') + 1);
    if (Name.empty() || !StringRef(There.Code).contains((Name + "(").str()))
      Codes.insert(There.Code);
  }
  return stableHash(join(Codes, "\n"));
}

static Blame blame(const Culprit &Blamed) {
  Blame Result{{}, Blamed.Detail, Blamed.SpansRules};
  for (const ir::Location At : Blamed.At)
    if (At) {
      const ir::Span &Range = (*At.In)[At.Span];
      Result.At.emplace_back((*At.In)[Range.File].Path,
                             Blamed.IsWholeFile ? 0 : Range.Offset);
    }
  return Result;
}

Record Recorder::record(const Finding &Found) {
  const ir::Module &M = *Found.At.In;
  CallSite Here = site(Found.At);
  Record Result;
  Result.At = place(Here.At.File, Here.At.Offset, M[Found.At.Span].Length);
  Result.Rule = Found.Rule->Name;
  Result.Message = Found.Message;
  Result.Inputs = Found.Inputs;
  for (const Note &Each : Found.Notes)
    if (Each.At)
      Result.Notes.push_back(remark(Each));
  Result.Expansions = expansions(Found.At);
  Result.MacroTrail = std::move(Here.MacroTrail);
  Result.Function = std::move(Here.Function);
  Result.Code = std::move(Here.Code);
  Result.FirstLine = Here.FirstLine;
  Result.LastLine = Here.LastLine;
  File &In = file(Result.At.File);
  if (!In.Hashes)
    In.Hashes.emplace(*In.Text);
  Result.LineHash = In.Hashes->ofLine(Result.At.Line);
  for (const ir::Location Call : Found.Calls)
    if (Call)
      Result.Calls.push_back(site(Call));
  Result.Origins = origins(Found);
  const ir::Location FixAt = Found.FixAt.value_or(Found.At);
  Result.Unit = (FixAt ? *FixAt.In : M).Path;
  if (fixes::hasRepairs(*Found.Rule)) {
    Result.FixAt = fixes::rangeOf(FixAt);
    Result.Counterpart = fixes::rangeOf(Found.Counterpart);
  }
  for (const Culprit &Each : Found.Culprits)
    if (!Each.At.empty())
      Result.Culprits.push_back(blame(Each));
  Result.Order = Found.Order;
  Result.Flow = flowOf(Found, [&](ir::Location At) {
    const ir::Span &Range = (*At.In)[At.Span];
    const Place Where =
        place((*At.In)[Range.File].Path, Range.Offset, Range.Length);
    return std::pair(Where,
                     Functions.at(At.In)->around(Where.File, Where.Offset));
  });
  return Result;
}

} // namespace cudalint
