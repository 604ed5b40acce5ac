#ifndef CUDA_LINT_DRIVER_LSP_INDEX_H
#define CUDA_LINT_DRIVER_LSP_INDEX_H

#include "driver/gate/Survey.h"

namespace cudalint::editor {

/// A job's file, and whether it only supports the others.
using UnitId = std::pair<std::string, bool>;
using UnitSet = std::set<UnitId>;
using FileSet = std::set<std::string>;

/// A Job that can pass between processes.
struct PortableJob {
  Unit Source;
  RootSettings Settings;
  /// The real paths of the files that it reads, or appears to.
  FileSet Reads;
};

/// What the server knows of the project. With it, an edit needs no search for
/// files, flags or settings, and only the programs that it touches are run.
struct Index {
  std::map<UnitId, PortableJob> Jobs;
  Survey Seen;
  /// Before any filter. Some are missing while the project is being read.
  std::map<UnitId, FileResult> Results;
  std::vector<UnitSet> Programs;

  bool isWhole() const { return Results.size() == Jobs.size(); }

  bool reads(const UnitId &Id, const std::string &File) const;
  /// The quickest to parse come first.
  std::vector<UnitId> readersOf(const std::string &File) const;

  /// The units whose results a change to the file makes stale.
  UnitSet affectedBy(const std::string &File) const;
  /// With the other units of their programs.
  UnitSet linkedWith(const UnitSet &Units) const;
  /// Whether every program that has the unit lies in Scope.
  bool liesWithin(const UnitId &Id, const UnitSet &Scope) const;

  std::vector<Job> jobsOf(const UnitSet &Units) const;

  /// Takes the jobs and settings of Newer, and keeps the results that still
  /// have a job.
  void replaceJobs(Index Newer);
};

inline UnitId idOf(const Job &Work) {
  return {Work.Source.File, Work.IsSupporting};
}

std::string packIndex(const Index &Known);
std::optional<Index> unpackIndex(llvm::StringRef Bytes);

} // namespace cudalint::editor

#endif
