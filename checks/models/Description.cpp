#include "checks/models/Description.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace cudalint::api {
namespace {

template <typename T> struct Word {
  StringLiteral Text;
  T Meaning;
};

struct Verb {
  Action Does;
  /// The roles without which the action means nothing.
  Role Needs[2] = {Role::Other, Role::Other};
};

constexpr Word<Verb> Verbs[] = {
    {"query", {Action::Query}},
    {"acquire", {Action::Acquire}},
    {"release", {Action::Release, {Role::Target}}},
    {"copy", {Action::Copy}},
    {"fill", {Action::Fill}},
    {"compute", {Action::Compute}},
    {"host-access", {Action::HostAccess}},
    {"read-input", {Action::ReadInput}},
    {"describe-device", {Action::DescribeDevice, {Role::Output}}},
    {"symbol-address", {Action::SymbolAddress, {Role::Result, Role::Symbol}}},
    {"symbol-size", {Action::SymbolSize, {Role::Result, Role::Symbol}}},
    {"set-device", {Action::SetDevice, {Role::Device}}},
    {"get-device", {Action::GetDevice, {Role::Result}}},
    {"reset-device", {Action::ResetDevice}},
    {"enable-peer", {Action::EnablePeerAccess}},
    {"switch-context", {Action::SwitchContext}},
    {"sync-device", {Action::SyncDevice}},
    {"sync-stream", {Action::SyncStream, {Role::Stream}}},
    {"sync-event", {Action::SyncEvent, {Role::Event}}},
    {"poll", {Action::Poll}},
    {"record-event", {Action::RecordEvent, {Role::Event}}},
    {"wait-event", {Action::WaitEvent, {Role::Stream, Role::Event}}},
    {"elapsed-time", {Action::ElapsedTime, {Role::Event, Role::EndEvent}}},
    {"begin-capture", {Action::BeginCapture, {Role::Stream}}},
    {"end-capture", {Action::EndCapture, {Role::Stream}}},
    {"is-capturing", {Action::IsCapturing, {Role::Stream}}},
    {"set-pointer-mode",
     {Action::SetPointerMode, {Role::Handle, Role::PointerMode}}},
    {"get-pointer-mode",
     {Action::GetPointerMode, {Role::Handle, Role::Result}}},
    {"set-stream", {Action::SetStream, {Role::Handle, Role::Stream}}},
    {"get-stream", {Action::GetStream, {Role::Handle, Role::Result}}},
    {"register-host", {Action::RegisterHost, {Role::Target}}},
    {"unregister-host", {Action::UnregisterHost, {Role::Target}}},
    {"map-host", {Action::MapHost, {Role::Result, Role::Target}}},
    {"inspect-pointer", {Action::InspectPointer, {Role::Target}}},
    {"launch", {Action::Launch, {Role::Kernel}}},
    {"launch-cooperative", {Action::LaunchCooperative, {Role::Kernel}}},
    {"launch-with-config", {Action::LaunchWithConfig, {Role::Config}}},
    {"launch-graph", {Action::LaunchGraph}},
    {"add-node", {Action::AddNode, {Role::Graph, Role::Nodes}}},
    {"add-edges", {Action::AddEdges, {Role::Graph, Role::Nodes}}},
    {"change-graph", {Action::ChangeGraph}},
    {"name-kernel", {Action::NameKernel, {Role::Result, Role::Kernel}}},
    {"copy-batch", {Action::CopyBatch, {Role::Count, Role::Stream}}},
    {"map-memory", {Action::MapMemory, {Role::Target, Role::Bytes}}},
    {"grant-access", {Action::GrantAccess, {Role::Target, Role::Bytes}}},
    {"begin-group", {Action::BeginGroup}},
    {"end-group", {Action::EndGroup}},
    {"message", {Action::Message}},
    {"await-message", {Action::AwaitMessage}},
    {"host-callback", {Action::HostCallback, {Role::Callback}}},
    {"set-kernel-attribute", {Action::SetKernelAttribute, {Role::Kernel}}},
    {"last-error", {Action::LastError}},
};

constexpr Word<Resource> Resources[] = {
    {"device", Resource::DeviceMemory},   {"pool", Resource::PoolMemory},
    {"managed", Resource::ManagedMemory}, {"pinned", Resource::PinnedMemory},
    {"heap", Resource::HeapMemory},       {"stream", Resource::Stream},
    {"event", Resource::Event},           {"handle", Resource::Handle},
    {"descriptor", Resource::Descriptor},
};

constexpr Word<Role> Roles[] = {
    {"result", Role::Result},
    {"target", Role::Target},
    {"input", Role::Input},
    {"output", Role::Output},
    {"format", Role::Format},
    {"dst", Role::Destination},
    {"src", Role::Source},
    {"symbol", Role::Symbol},
    {"offset", Role::SymbolOffset},
    {"bytes", Role::Bytes},
    {"count", Role::Count},
    {"width", Role::Width},
    {"height", Role::Height},
    {"dst-pitch", Role::DestinationPitch},
    {"src-pitch", Role::SourcePitch},
    {"pitch-result", Role::PitchResult},
    {"extent", Role::Extent},
    {"direction", Role::Direction},
    {"value", Role::FillValue},
    {"flags", Role::Flags},
    {"device", Role::Device},
    {"stream", Role::Stream},
    {"event", Role::Event},
    {"end-event", Role::EndEvent},
    {"handle", Role::Handle},
    {"mode", Role::PointerMode},
    {"scalar", Role::ScalarIn},
    {"scalar-out", Role::ScalarOut},
    {"in", Role::OperandIn},
    {"out", Role::OperandOut},
    {"table", Role::TableIn},
    {"table-out", Role::TableOut},
    {"kernel", Role::Kernel},
    {"grid", Role::Grid},
    {"block", Role::Block},
    {"shared-bytes", Role::SharedBytes},
    {"arguments", Role::Arguments},
    {"config", Role::Config},
    {"graph", Role::Graph},
    {"nodes", Role::Nodes},
    {"node-count", Role::NodeCount},
    {"view", Role::View},
    {"length", Role::Length},
    {"batch", Role::Batch},
    {"callback", Role::Callback},
    {"user-data", Role::UserData},
    {"attribute", Role::Attribute},
    {"attribute-value", Role::AttributeValue},
};

constexpr Word<Side> Sides[] = {{"host", Side::Host}, {"device", Side::Device}};

Error failure(const Twine &Message) {
  return createStringError(inconvertibleErrorCode(), Message);
}

/// Looks Text up, or fails with the nearest word or else with all of them.
template <typename T, size_t N>
Error readWord(StringRef What, const Word<T> (&Words)[N], StringRef Text,
               T &Into) {
  for (const Word<T> &Known : Words) {
    if (Known.Text == Text) {
      Into = Known.Meaning;
      return Error::success();
    }
  }
  auto Texts = map_range(Words, [](const Word<T> &W) { return W.Text; });
  if (Text.empty())
    return failure("missing " + What + "; use one of " + join(Texts, ", "));
  auto Distance = [&](StringRef Known) {
    return Known.edit_distance_insensitive(Text, true, 3);
  };
  StringRef Nearest = *min_element(Texts, [&](StringRef A, StringRef B) {
    return Distance(A) < Distance(B);
  });
  std::string Unknown = ("unknown " + What + " '" + Text + "'; ").str();
  if (Distance(Nearest) <= 2)
    return failure(Unknown + "did you mean '" + Nearest + "'?");
  return failure(Unknown + "use one of " + join(Texts, ", "));
}

using Tokens = SmallVector<StringRef, 24>;

Tokens split(StringRef Text) {
  Tokens Result;
  SplitString(Text, Result, " \t\r\n,");
  return Result;
}

std::optional<unsigned> findNamed(const Tokens &List, StringRef Name) {
  for (auto [Index, Token] : enumerate(List))
    if (!Name.empty() && Token.starts_with("_") && Token.drop_front() == Name)
      return Index;
  return std::nullopt;
}

/// "ld=m", "ld=m*n" with the columns, "ld=t?k*m:m*k" or "inc=n".
Error readStride(const Tokens &List, unsigned Position, Function &Into) {
  auto [Key, Text] = List[Position].split('=');
  auto Rows = [&](StringRef Shape) {
    return findNamed(List, Shape.split('*').first);
  };
  auto Columns = [&](StringRef Shape) {
    return findNamed(List, Shape.split('*').second);
  };
  auto [Condition, Choices] = Text.split('?');
  auto [IfSet, IfZero] = Choices.split(':');
  if (Key == "inc" && Rows(Text))
    Into.Increments.push_back({Position, *Rows(Text)});
  else if (Rows(Text))
    Into.LeadingDimensions.push_back(
        {Position, *Rows(Text), std::nullopt, 0, Columns(Text)});
  else if (Rows(Condition) && Rows(IfSet) && Rows(IfZero))
    Into.LeadingDimensions.push_back({Position, *Rows(IfZero), Rows(Condition),
                                      *Rows(IfSet), Columns(IfZero),
                                      Columns(IfSet)});
  else
    return failure("'" + List[Position] +
                   "' must name other arguments, as 'ld=m' names '_m'");
  return Error::success();
}

Error readRoles(Tokens List, Function &Into) {
  Into.OpenEnded = !List.empty() && List.back() == "...";
  if (Into.OpenEnded)
    List.pop_back();
  Into.Roles.assign(List.size(), Role::Other);
  for (unsigned Position = 0; Position < List.size(); ++Position) {
    StringRef Token = List[Position];
    if (Token.starts_with("_"))
      continue;
    if (Token.consume_back("?"))
      Into.MayBeNull.push_back(Position);
    if (Error Failed =
            Token.starts_with("ld=") || Token.starts_with("inc=")
                ? readStride(List, Position, Into)
                : readWord("role", Roles, Token, Into.Roles[Position]))
      return Failed;
  }
  return Error::success();
}

template <bool Function::*Flag> Error setFlag(StringRef Value, Function &Into) {
  Into.*Flag = true;
  if (Value.empty())
    return Error::success();
  return failure("unexpected value '" + Value + "' after a plain option");
}

template <Side Function::*End> Error setSide(StringRef Value, Function &Into) {
  return readWord("side", Sides, Value, Into.*End);
}

template <std::string Function::*Form>
Error setForm(StringRef Value, Function &Into) {
  Into.*Form = Value;
  return Error::success();
}

Error setReleases(StringRef Value, Function &Into) {
  for (StringRef Name : llvm::split(Value, '|')) {
    if (Name.empty())
      return failure("'released-by' needs names, as in released-by=one|other");
    Into.ReleasedBy.emplace_back(Name);
  }
  return Error::success();
}

Error setElementSize(StringRef Value, Function &Into) {
  if (Value.getAsInteger(10, Into.ElementSize) || Into.ElementSize == 0)
    return failure("'element-size' needs a number of bytes, as in "
                   "element-size=4");
  return Error::success();
}

using OptionReader = Error (*)(StringRef Value, Function &Into);

constexpr Word<OptionReader> Options[] = {
    {"async", setFlag<&Function::Asynchronous>},
    {"waits", setFlag<&Function::WaitsForDevice>},
    {"no-capture", setFlag<&Function::UnsafeDuringCapture>},
    {"borrowed", setFlag<&Function::IsBorrowed>},
    {"serialised", setFlag<&Function::IsSerialised>},
    {"clears", setFlag<&Function::ClearsError>},
    {"maybe-host", setFlag<&Function::MayRunOnHost>},
    {"from", setSide<&Function::SourceSide>},
    {"to", setSide<&Function::DestinationSide>},
    {"to-symbol", setForm<&Function::ToSymbolForm>},
    {"from-symbol", setForm<&Function::FromSymbolForm>},
    {"released-by", setReleases},
    {"element-size", setElementSize},
};

Error readOption(StringRef Token, Function &Into) {
  auto [Name, Value] = Token.split('=');
  OptionReader Read = nullptr;
  if (Error Failed = readWord("option", Options, Name, Read))
    return Failed;
  return Read(Value, Into);
}

Error checkNeeds(StringRef VerbText, const Verb &Chosen, const Function &Read) {
  for (const auto &[Text, Meaning] : Roles)
    if (is_contained(Chosen.Needs, Meaning) && !Read.position(Meaning))
      return failure("'" + VerbText + "' needs an argument with the role '" +
                     Text + "'");
  if (!Read.ReleasedBy.empty() && Read.Does != Action::Acquire)
    return failure("'released-by' belongs to 'acquire' only");
  return Error::success();
}

/// The first colon that is not half of a "::", if it precedes the roles.
size_t endOfName(StringRef Text) {
  size_t At = Text.find_first_of(":(");
  while (Text.substr(At).starts_with("::"))
    At = Text.find_first_of(":(", At + 2);
  return Text.substr(At).starts_with(":") ? At : StringRef::npos;
}

} // namespace

Expected<Function> parseDescription(StringRef Text) {
  auto [Head, Rest] = Text.split('(');
  auto [Inside, Tail] = Rest.split(')');
  if (Text.contains('(') && !Rest.contains(')'))
    return failure("missing ')' after the roles");

  Tokens Words = split(Head);
  size_t Next = 0;
  auto Take = [&] { return Next < Words.size() ? Words[Next++] : ""; };

  Function Result;
  Verb Chosen{};
  StringRef VerbText = Take();
  if (Error Failed = readWord("action", Verbs, VerbText, Chosen))
    return Failed;
  Result.Does = Chosen.Does;
  if (Result.Does == Action::Acquire || Result.Does == Action::Release)
    if (Error Failed = readWord("resource", Resources, Take(), Result.Kind))
      return Failed;
  if (Error Failed = readRoles(split(Inside), Result))
    return Failed;
  append_range(Words, split(Tail));
  while (Next < Words.size())
    if (Error Failed = readOption(Take(), Result))
      return Failed;
  if (Error Failed = checkNeeds(VerbText, Chosen, Result))
    return Failed;
  return Result;
}

Expected<Function> parseUserFunction(StringRef Text) {
  size_t Colon = endOfName(Text);
  StringRef Name = Text.take_front(Colon).trim();
  if (Colon == StringRef::npos || Name.empty())
    return failure("'" + Text +
                   "' does not start with a function's name and a colon, as "
                   "in 'poolGet: acquire device(bytes)'");
  Expected<Function> Result = parseDescription(Text.drop_front(Colon + 1));
  if (!Result)
    return failure("in the description of '" + Name +
                   "': " + toString(Result.takeError()));
  Result->Name = Name;
  Result->OpenEnded = true;
  return Result;
}

} // namespace cudalint::api
