#include "driver/lsp/Session.h"
#include "checks/config/Text.h"
#include "driver/commands/Paths.h"
#include "driver/support/Text.h"

using namespace llvm;

namespace cudalint::editor {

// LLVM's types for these lack the members that matter here.
struct StartParams {
  lsp::InitializeParams Common;
  std::optional<lsp::URIForFile> Root;
};
struct CancelParams {
  json::Value Id = nullptr;
};
struct ActionParams {
  lsp::TextDocumentIdentifier File;
  lsp::Range Where;
  bool WantsQuickFixes = true;
};

bool fromJSON(const json::Value &Json, StartParams &Params, json::Path Where) {
  json::ObjectMapper Fields(Json, Where);
  if (!Fields || !lsp::fromJSON(Json, Params.Common, Where) ||
      !Fields.map("rootUri", Params.Root))
    return false;
  const json::Array *Folders = Json.getAsObject()->getArray("workspaceFolders");
  if (Params.Root || !Folders || Folders->empty())
    return true;
  json::ObjectMapper First(Folders->front(), Where);
  return First && First.map("uri", Params.Root);
}

bool fromJSON(const json::Value &Json, CancelParams &Params, json::Path) {
  if (const json::Object *Fields = Json.getAsObject())
    if (const json::Value *Id = Fields->get("id"))
      Params.Id = *Id;
  return true;
}

bool fromJSON(const json::Value &Json, ActionParams &Params, json::Path Where) {
  json::ObjectMapper Fields(Json, Where);
  if (!Fields || !Fields.map("textDocument", Params.File) ||
      !Fields.map("range", Params.Where))
    return false;
  if (const json::Object *Context = Json.getAsObject()->getObject("context"))
    if (const json::Array *Only = Context->getArray("only"))
      Params.WantsQuickFixes = is_contained(*Only, json::Value("quickfix")) ||
                               is_contained(*Only, json::Value(""));
  return true;
}

static Error refusal(lsp::ErrorCode Code, const Twine &Why) {
  return make_error<lsp::LSPError>(utf8(Why.str()), Code);
}

Session::Session(const Options &Given, lsp::JSONTransport &Transport)
    : Given(Given), Transport(Transport) {
  Handler.method("initialize", this, &Session::initialize);
  Handler.method("shutdown", this, &Session::shutdown);
  Handler.method("textDocument/hover", this, &Session::hover);
  Handler.method("textDocument/codeAction", this, &Session::codeAction);
  Handler.notification("textDocument/didOpen", this, &Session::didOpen);
  Handler.notification("textDocument/didChange", this, &Session::didChange);
  Handler.notification("textDocument/didSave", this, &Session::didSave);
  Handler.notification("textDocument/didClose", this, &Session::didClose);
  Handler.notification("$/cancelRequest", this, &Session::cancel);
}

void Session::handle(StringRef Content) {
  // An editor passes on the stray bytes of a file that is not UTF-8.
  Expected<json::Value> Json = parseJson(utf8(Content));
  if (!Json)
    return Transport.reply(nullptr, refusal(lsp::ErrorCode::ParseError,
                                            toString(Json.takeError())));
  json::Object Fields;
  if (json::Object *Given = Json->getAsObject())
    Fields = std::move(*Given);
  const bool HasId = Fields.get("id");
  const bool IsAnswer = Fields.get("result") || Fields.get("error");
  const auto Take = [&](StringRef Key) {
    json::Value *Member = Fields.get(Key);
    return Member ? std::move(*Member) : nullptr;
  };
  Id = Take("id");
  const bool IsIdValid = Id.getAsNumber() || Id.getAsString();
  const std::optional<StringRef> Method = Fields.getString("method");

  if (Fields.getString("jsonrpc") != "2.0" || (!Method && !IsAnswer) ||
      (Method && HasId && !IsIdValid))
    Transport.reply(IsIdValid ? Id : nullptr,
                    refusal(lsp::ErrorCode::InvalidRequest,
                            "this is no message of JSON-RPC 2.0"));
  else if (!Method && Fields.get("error"))
    Handler.onReply(Id, createStringError("the client refuses"));
  else if (!Method)
    Handler.onReply(Id, Take("result"));
  else if (HasId)
    call(*Method, Take("params"));
  else if (Method == "exit")
    HasExited = true;
  else if (Work)
    Handler.onNotify(*Method, Take("params"));
}

void Session::call(StringRef Method, json::Value Params) {
  const bool Starts = Method == "initialize";
  if (WasShutDown || (Starts && Work))
    Transport.reply(Id, refusal(lsp::ErrorCode::InvalidRequest,
                                WasShutDown ? "the server has been shut down"
                                            : "initialize may come only once"));
  else if (!Starts && !Work)
    Transport.reply(Id, refusal(lsp::ErrorCode::ServerNotInitialized,
                                "initialize must come first"));
  else
    Handler.onCall(Method, std::move(Params), Id);
}

std::chrono::milliseconds Session::advance() {
  if (!Work)
    return std::chrono::minutes(1);
  Asked->advance();
  return Work->advance();
}

void Session::initialize(const StartParams &Params, Reply Answer) {
  if (Params.Root) {
    // As if the command had been typed there.
    Editor.Root = Params.Root->file().rtrim('/');
    if (const std::error_code Problem =
            sys::fs::set_current_path(Params.Root->file()))
      return Answer(refusal(lsp::ErrorCode::RequestFailed,
                            "cannot enter '" + std::exchange(Editor.Root, "") +
                                "': " + Problem.message()));
    Editor.RealRoot = currentDirectory();
  }
  Editor.ShowsProgress = Params.Common.capabilities.workDoneProgress;
  Work.emplace(Given, Params.Root.has_value(), Open, Editor);
  Asked.emplace(Open, *Work, Editor);
  // With whole texts, a message that is lost does no lasting harm.
  json::Object Sync{{"openClose", true},
                    {"change", int(lsp::TextDocumentSyncKind::Full)},
                    {"save", true}};
  Answer(json::Object{
      {"capabilities",
       json::Object{{"textDocumentSync", std::move(Sync)},
                    {"hoverProvider", true},
                    {"codeActionProvider",
                     json::Object{{"codeActionKinds", {"quickfix"}}}}}},
      {"serverInfo",
       json::Object{{"name", "cuda-lint"}, {"version", CUDA_LINT_VERSION}}}});
}

void Session::shutdown(const lsp::NoParams &, Reply Answer) {
  WasShutDown = true;
  Asked.reset();
  Work.reset();
  Editor.endProgress();
  Answer(nullptr);
}

std::string Session::pathOf(const lsp::URIForFile &Uri) const {
  for (const auto &[Path, Each] : Open)
    if (Each.Uri == Uri)
      return Path;
  return "";
}

void Session::didOpen(const lsp::DidOpenTextDocumentParams &Params) {
  const lsp::TextDocumentItem &Item = Params.textDocument;
  // The first resolves the folders of a file that does not exist yet.
  const std::string Path = realPath(sourcePath(Item.uri.file()));
  Asked->invalidate(Path);
  Open.erase(Path);
  Open.try_emplace(Path, Item.uri, Item.version, Item.text);
  Editor.forget(Item.uri);
  Work->opened(Path);
}

void Session::didChange(const lsp::DidChangeTextDocumentParams &Params) {
  const std::string Path = pathOf(Params.textDocument.uri);
  if (Path.empty() || Params.contentChanges.empty())
    return;
  Asked->invalidate(Path);
  Document &File = Open.at(Path);
  File.Version = Params.textDocument.version;
  for (const auto &Change : Params.contentChanges) {
    if (!Change.range) {
      File.setText(Change.text);
      continue;
    }
    const size_t Begin = File.lines().offsetOf(Change.range->start),
                 End = File.lines().offsetOf(Change.range->end);
    File.setText(std::string(File.text())
                     .replace(Begin, End - std::min(Begin, End), Change.text));
  }
  Work->edited();
}

void Session::didSave(const lsp::DidCloseTextDocumentParams &Params) {
  const std::string Path = pathOf(Params.textDocument.uri);
  if (Path.empty())
    return;
  Open.at(Path).IsSaved = true;
  Work->saved(Path);
}

void Session::didClose(const lsp::DidCloseTextDocumentParams &Params) {
  const std::string Path = pathOf(Params.textDocument.uri);
  if (Path.empty())
    return;
  Asked->invalidate(Path);
  Open.erase(Path);
  Work->closed(Path);
}

void Session::hover(const lsp::TextDocumentPositionParams &Params,
                    Reply Answer) {
  const std::string Path = pathOf(Params.textDocument.uri);
  if (Path.empty())
    return Answer(nullptr);
  Asked->hover(Id, Path, Params.position, std::move(Answer));
}

void Session::codeAction(const ActionParams &Params, Reply Answer) {
  const std::string Path = pathOf(Params.File.uri);
  if (Path.empty() || !Params.WantsQuickFixes)
    return Answer(json::Array());
  Asked->codeActions(Id, Path, Params.Where, std::move(Answer));
}

void Session::cancel(const CancelParams &Params) { Asked->cancel(Params.Id); }

} // namespace cudalint::editor
