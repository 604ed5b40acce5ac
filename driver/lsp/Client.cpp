#include "driver/lsp/Client.h"
#include "driver/report/Wording.h"
#include "driver/run/Codebase.h"
#include "driver/support/Hash.h"
#include "driver/support/Text.h"

using namespace llvm;

namespace cudalint::editor {

constexpr StringLiteral Source = "cuda-lint";

static json::Value withCode(const lsp::Diagnostic &Said, StringRef Code) {
  json::Value Json = Said;
  (*Json.getAsObject())["code"] = Code.str();
  return Json;
}

lsp::URIForFile Client::uriOf(const std::string &Path) const {
  if (const auto File = Open.find(Path); File != Open.end())
    return File->second.Uri;
  return expectedToOptional(
             lsp::URIForFile::fromFile(
                 Root.empty() ? Path : moved(Path, RealRoot, Root)))
      .value_or(lsp::URIForFile());
}

lsp::Range Client::rangeOf(const Place &At) const {
  const auto File = Open.find(At.File);
  return File == Open.end() ? rangeOfQuoted(At) : File->second.rangeOf(At);
}

json::Value Client::diagnosticOf(const RatedFinding &Rated) const {
  constexpr lsp::DiagnosticSeverity Severities[] = {
      lsp::DiagnosticSeverity::Information, lsp::DiagnosticSeverity::Warning,
      lsp::DiagnosticSeverity::Error};
  const Record &Found = Rated.Found;
  json::Array Notes;
  // LLVM's JSON for a location would only point to the text of its URI.
  for (const Remark &Note : remarks(Found))
    Notes.push_back(json::Object{
        {"location", json::Object{{"uri", uriOf(Note.At.File).uri().str()},
                                  {"range", rangeOf(Note.At)}}},
        {"message", printable(Note.Text)}});
  json::Value Json =
      withCode({rangeOf(Found.At), Severities[static_cast<size_t>(Rated.Level)],
                Source.str(), printable(Found.Message)},
               Found.Rule);
  (*Json.getAsObject())["relatedInformation"] = std::move(Notes);
  return Json;
}

/// A notice is about more than a token, so it marks no text.
static json::Value noticeAt(lsp::Position Where, const Notice &Said) {
  return withCode({Where,
                   Said.Fails ? lsp::DiagnosticSeverity::Warning
                              : lsp::DiagnosticSeverity::Information,
                   Source.str(), printable(Said.Text)},
                  "cuda-lint-not-analysed");
}

void Client::publish(const std::string &Path, const FileReport &Shown) {
  const auto Found = Open.find(Path);
  const Document *File = Found == Open.end() ? nullptr : &Found->second;
  json::Array Diagnostics;
  for (const RatedFinding &Each : Shown.Findings)
    Diagnostics.push_back(diagnosticOf(Each));
  for (const Notice &Each : Shown.Notices)
    Diagnostics.push_back(noticeAt(
        File ? File->rangeOf({Path, Each.Line, Each.Column, Each.Column}).start
             : lsp::Position(Each.Line - 1, 0),
        Each));
  if (File && File->Trouble) {
    const Notice &Why = *File->Trouble;
    const Lines &Text = File->lines();
    Diagnostics.push_back(
        noticeAt(Text.positionOf(Text.offsetOf(Why.Line, Why.Column)), Why));
  }

  const std::string Uri = uriOf(Path).uri().str();
  json::Value Message =
      json::Object{{"uri", Uri}, {"diagnostics", std::move(Diagnostics)}};
  if (File)
    (*Message.getAsObject())["version"] = File->Version;
  const std::string Hash = stableHash(debugString(Message));
  if (std::exchange(Published[Uri], {Hash, true}).Hash != Hash)
    Transport.notify("textDocument/publishDiagnostics", std::move(Message));
}

void Client::publish(const Report &Shown) {
  for (Publication &Each : make_second_range(Published))
    Each.IsCurrent = false;
  for (const auto &[Path, File] : Open)
    if (const auto Found = Shown.find(Path); Found != Shown.end())
      publish(Path, Found->second);
    else if (File.Trouble)
      publish(Path, {});
  for (const auto &[Path, InFile] : Shown)
    if (!Open.contains(Path) &&
        (!InFile.Findings.empty() || !InFile.Notices.empty()))
      publish(Path, InFile);
  std::erase_if(Published, [&](const auto &Each) {
    if (!Each.second.IsCurrent)
      Transport.notify(
          "textDocument/publishDiagnostics",
          json::Object{{"uri", Each.first}, {"diagnostics", json::Array()}});
    return !Each.second.IsCurrent;
  });
}

void Client::forget(const lsp::URIForFile &Uri) {
  if (const auto Known = Published.find(Uri.uri().str());
      Known != Published.end())
    Known->second.Hash.clear();
}

static json::Object messageOf(lsp::MessageType Type, StringRef Text) {
  return json::Object{{"type", static_cast<int>(Type)},
                      {"message", "cuda-lint: " + utf8(Text)}};
}

void Client::showError(StringRef Text) {
  Transport.notify("window/showMessage",
                   messageOf(lsp::MessageType::Error, Text));
}

void Client::logWarning(StringRef Text) {
  Transport.notify("window/logMessage",
                   messageOf(lsp::MessageType::Warning, Text));
}

void Client::sendProgress(int64_t Token, json::Object Value) {
  Transport.notify("$/progress",
                   json::Object{{"token", Token}, {"value", std::move(Value)}});
}

void Client::beginProgress() {
  if (!ShowsProgress || Progress != Idle)
    return;
  Progress = Asked;
  Percentage = 0;
  const int64_t Token = ++LastToken;
  const auto Begin = [this, Token](const json::Value &,
                                   Expected<lsp::NoParams> Answer) {
    if (errorToBool(Answer.takeError()))
      return;
    sendProgress(Token, json::Object{{"kind", "begin"},
                                     {"title", "Reading the project"},
                                     {"percentage", 0}});
    if (Token == LastToken && Progress == Asked)
      Progress = Begun;
    else
      sendProgress(Token, json::Object{{"kind", "end"}});
  };
  Handler.outgoingRequest<json::Value, lsp::NoParams>(
      "window/workDoneProgress/create", Begin)(json::Object{{"token", Token}},
                                               Token);
}

void Client::reportProgress(size_t Done, size_t Total) {
  if (Progress != Begun)
    return;
  // It must not go back when the reading starts anew.
  Percentage = std::max<unsigned>(Percentage, 100 * Done / (Total + 1));
  sendProgress(LastToken,
               json::Object{{"kind", "report"},
                            {"message", std::to_string(Done) + " of " +
                                            counted(Total, "file")},
                            {"percentage", Percentage}});
}

void Client::endProgress() {
  if (std::exchange(Progress, Idle) == Begun)
    sendProgress(LastToken, json::Object{{"kind", "end"}});
}

} // namespace cudalint::editor
