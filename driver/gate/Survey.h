#ifndef CUDA_LINT_DRIVER_GATE_SURVEY_H
#define CUDA_LINT_DRIVER_GATE_SURVEY_H

#include "driver/gate/KnownFaults.h"
#include "driver/gate/NoLint.h"
#include "driver/run/Analyse.h"
#include <set>

namespace cudalint {

class Project;

/// What a configuration says of the findings in a file.
struct FileSettings {
  /// Those of Survey::Rules that are off.
  std::vector<std::string> RulesOff;
  std::map<std::string, Severity> Severities;
  unsigned FailOn = 0;
  /// It lies outside the project, so each finding goes by its unit's settings.
  bool FollowsUnit = false;
};

struct UnitFacts {
  std::string RealPath;
  /// The sign that the build leaves it out, if it seems to.
  std::string Unbuilt;
  FileSettings Settings;
};

/// All that a verdict is drawn from. The surveys of shards add up to that of
/// the whole run, which admit() completes with no checkout.
struct Survey {
  std::string Root, WorkingFolder;
  /// Their findings have moved to Findings.
  std::vector<FileResult> Files;
  /// Neither excluded, nor turned off, nor silenced by a comment.
  std::vector<Record> Findings;
  /// By path, the text of the files that their flows pass through.
  std::map<std::string, std::string> Texts;
  std::vector<Suppression> Comments;
  /// Those that are on anywhere.
  std::vector<std::string> Rules;
  /// Each file that was read is in one of these two.
  std::map<std::string, FileSettings> Settings;
  std::set<std::string> Excluded;
  std::map<std::string, UnitFacts> Units;
  /// The project's files with CUDA in them that none of Files read.
  std::vector<std::string> Unread;
  /// Settings that have no effect.
  std::vector<std::string> Warnings;
  KnownFaults Known;
  Sites Reach;
  Effort Spent;
  /// As Project::supportLeftOut gives it.
  size_t SupportLeftOut = 0;
  bool AllowPartial = false, ReportUnused = false;
  /// --edge-inputs was given.
  bool TriedEdges = false;
  /// No file was singled out, so a header was seen with all that include it.
  bool WholeProject = false;
  /// --exclude left out files that the project's configuration does not.
  bool Narrowed = false;
  /// A signal cut the run short.
  bool Unfinished = false;

  /// Adds the units' results, and applies to each finding the settings and
  /// comments of the file that it lies in.
  void admit(Analysed Results, SourceFiles &Sources);
  void useBaseline(Baseline Entries);

  /// Paths that lie in the folder From come to lie in To.
  void move(llvm::StringRef From, llvm::StringRef To);
};

inline auto fields(FileSettings &S) {
  return std::tie(S.RulesOff, S.Severities, S.FailOn, S.FollowsUnit);
}
inline auto fields(UnitFacts &U) {
  return std::tie(U.RealPath, U.Unbuilt, U.Settings);
}
/// Without what admit() sets.
inline auto fields(Survey &S) {
  return std::tie(S.Root, S.WorkingFolder, S.Files, S.Rules, S.Settings,
                  S.Excluded, S.Units, S.Unread, S.Warnings, S.Known,
                  S.SupportLeftOut, S.AllowPartial, S.ReportUnused,
                  S.TriedEdges, S.WholeProject, S.Narrowed, S.Unfinished);
}

/// Reads from the checkout what admit() needs for these units.
llvm::Expected<Survey> survey(const Project &Code, const Options &Given,
                              llvm::ArrayRef<LoweredUnit> Units);

/// A project that is lowered, and not yet analysed.
struct Snapshot {
  Survey Seen;
  Codebase Code;

  /// Analyses it, and admits the results.
  Survey complete(const Request &Asked, Workspace &Shared) &&;
  void move(llvm::StringRef From, llvm::StringRef To);
};

} // namespace cudalint

#endif
