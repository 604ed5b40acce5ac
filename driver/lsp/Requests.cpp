#include "driver/lsp/Requests.h"
#include "checks/syntax/fixes/Repair.h"
#include "driver/lsp/Actions.h"
#include "driver/lsp/Hover.h"
#include "driver/lsp/Recheck.h"

using namespace llvm;

namespace cudalint::editor {

/// The cursor has moved on from the earlier ones.
constexpr size_t MostWaiting = 4;

Requests::~Requests() {
  abandon([](const Pending &) { return true; }, lsp::ErrorCode::RequestFailed,
          "the server is shutting down");
}

void Requests::abandon(function_ref<bool(const Pending &)> IsMeant,
                       lsp::ErrorCode Code, StringRef Why) {
  Waiting.remove_if([&](Pending &Each) {
    if (!IsMeant(Each))
      return false;
    Each.Answer(make_error<lsp::LSPError>(Why.str(), Code));
    return true;
  });
}

void Requests::cancel(const json::Value &Id) {
  abandon([&](const Pending &Each) { return Each.Id == Id; },
          lsp::ErrorCode::RequestCancelled, "the request was cancelled");
}

void Requests::invalidate(const std::string &Path) {
  abandon([&](const Pending &Each) { return Each.Path == Path; },
          lsp::ErrorCode::ContentModified, "the file has changed");
}

void Requests::start(Pending Asked, const Request &Analysis,
                     function_ref<std::string(const Analysed &)> Extract) {
  if (Waiting.size() == MostWaiting)
    abandon([&](const Pending &Each) { return &Each == &Waiting.front(); },
            lsp::ErrorCode::ContentModified, "later requests have come");
  Asked.Process = std::make_unique<Child>([&](Child::Sender Send) {
    Send(Extract(analyseAround(Asked.Path, Work.index(), Open, Analysis,
                               Work.workspace())));
  });
  Waiting.push_back(std::move(Asked));
}

void Requests::advance() {
  Waiting.remove_if([](Pending &Each) {
    const std::vector<std::string> Messages = Each.Process->receive();
    if (Messages.empty() && !Each.Process->hasEnded())
      return false;
    Each.Answer(Each.Conclude(Messages.empty() ? StringRef() : Messages[0]));
    return true;
  });
}

template <typename T> static std::vector<T> listIn(StringRef Bytes) {
  return unpack<std::vector<T>>(Bytes).value_or(std::vector<T>());
}

void Requests::hover(const json::Value &Id, const std::string &Path,
                     lsp::Position At, Reply Answer) {
  const Document &File = Open.at(Path);
  json::Value Pages = hoverOnFindings(File, At, Work.findingsIn(Path));
  const StringRef Name = nameAt(File, At);
  if (!Pages.getAsNull() || Name.empty() || File.Trouble)
    return Answer(std::move(Pages));

  const unsigned End = Name.end() - File.text().data();
  const lsp::Range Where(File.lines().positionOf(End - Name.size()),
                         File.lines().positionOf(End));
  Request Analysis{.NeedsFixes = false};
  Analysis.Options.Why = {Path, unsigned(At.line) + 1, End};
  const auto Conclude = [this, Path, Where](StringRef Bytes) {
    return hoverOnPointer(listIn<Remark>(Bytes), Path, Where, Editor);
  };
  start({Id, Path, std::move(Answer), Conclude}, Analysis,
        [](const Analysed &Result) {
          std::vector<Remark> Notes;
          for (const std::vector<Remark> &OfOneRoot : Result.Explanations)
            append_range(Notes, OfOneRoot);
          return pack(Notes);
        });
}

void Requests::codeActions(const json::Value &Id, const std::string &Path,
                           lsp::Range Where, Reply Answer) {
  const Document &File = Open.at(Path);
  const auto FindingsThere = [this, &File, Path, Where] {
    std::vector<RatedFinding> There;
    for (const RatedFinding &Each : Work.findingsIn(Path))
      if (const int Line = File.rangeOf(Each.Found.At).start.line;
          Where.start.line <= Line && Line <= Where.end.line)
        There.push_back(Each);
    return There;
  };
  const auto Conclude = [this, &File, FindingsThere](StringRef Bytes) {
    return editor::codeActions(File, FindingsThere(), listIn<Record>(Bytes),
                               Editor);
  };
  // A fix costs another parse, so it is worked out only when it is asked for.
  if (File.Trouble || none_of(FindingsThere(), [](const RatedFinding &Each) {
        const RuleInfo *Rule = findRule(Each.Found.Rule);
        return Rule && fixes::hasRepairs(*Rule);
      }))
    return Answer(Conclude(""));

  const auto IsHere = [&](const Edit &Each) { return Each.From.File == Path; };
  start({Id, Path, std::move(Answer), Conclude}, {.NeedsFixes = true},
        [&](const Analysed &Result) {
          std::vector<Record> Fixable;
          for (const FileResult &Unit : Result.Files)
            for (const Record &Found : Unit.Findings)
              if (Found.At.File == Path && !Found.Fix.empty() &&
                  all_of(Found.Fix, IsHere))
                Fixable.push_back(Found);
          return pack(Fixable);
        });
}

} // namespace cudalint::editor
