#include "checks/lower/PtxParser.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint::lower {
namespace {

using llvm::StringRef;

bool isPtxNameCharacter(char Next) {
  return llvm::isAlnum(Next) || StringRef("_$.%=").contains(Next);
}

std::string withoutPtxComments(StringRef Text) {
  std::string Code;
  while (!Text.empty()) {
    if (Text.consume_front("//")) {
      Text = Text.split('\n').second;
      Code += ' ';
    } else if (Text.consume_front("/*")) {
      Text = Text.split("*/").second;
      Code += ' ';
    } else {
      Code += Text.front();
      Text = Text.drop_front();
    }
  }
  return Code;
}

class PtxParser {
public:
  PtxParser(StringRef Text, unsigned Arguments)
      : Rest(Text), Arguments(Arguments) {}

  std::optional<std::vector<ir::PtxStatement>> parse();

private:
  bool consume(StringRef Token) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Token);
  }
  StringRef take(size_t Length) {
    const StringRef Taken = Rest.take_front(Length);
    Rest = Rest.substr(Length);
    return Taken;
  }
  StringRef mnemonic();
  bool addValue(StringRef Text, std::vector<ir::PtxValue> &To) const;
  bool addValues(StringRef Text, char Separator,
                 std::vector<ir::PtxValue> &To) const;
  bool addOperand(ir::PtxStatement &To);
  bool statement(ir::PtxStatement &Made);

  StringRef Rest;
  unsigned Arguments;
};

/// "::" lies within a modifier, and ":" ends a label.
StringRef PtxParser::mnemonic() {
  Rest = Rest.ltrim();
  size_t Length = 0;
  while (Length < Rest.size())
    if (isPtxNameCharacter(Rest[Length]))
      ++Length;
    else if (Rest.substr(Length).starts_with("::"))
      Length += 2;
    else
      break;
  return take(Length);
}

bool PtxParser::addValue(StringRef Text, std::vector<ir::PtxValue> &To) const {
  ir::PtxValue &Made = To.emplace_back();
  Text = Text.trim();
  Made.IsNegated = Text.consume_front("!");
  Text = Text.ltrim();
  if (Text.empty())
    return false;
  uint64_t Bits = 0;
  if (Text.starts_with("%") && !Text.drop_front().getAsInteger(10, Bits)) {
    Made.Kind = ir::PtxKind::Argument;
    Made.Number = static_cast<int64_t>(Bits);
    return Bits < Arguments;
  }
  const bool IsNegative = Text.consume_front("-");
  if (!Text.rtrim("U").getAsInteger(0, Bits)) {
    Made.Kind = ir::PtxKind::Number;
    Made.Number = static_cast<int64_t>(IsNegative ? -Bits : Bits);
  } else if (const StringRef Name = Text.ltrim('%');
             !IsNegative && !Name.empty() && !llvm::isDigit(Name.front()) &&
             llvm::all_of(Name, isPtxNameCharacter)) {
    Made.Kind = ir::PtxKind::Name;
    Made.Name = Name;
  }
  return true;
}

bool PtxParser::addValues(StringRef Text, char Separator,
                          std::vector<ir::PtxValue> &To) const {
  return llvm::all_of(llvm::split(Text, Separator),
                      [&](StringRef Each) {
                        return addValue(Each.trim(" \t\r\n{}"), To);
                      }) &&
         !To.empty();
}

bool PtxParser::addOperand(ir::PtxStatement &To) {
  ir::PtxOperand &Made = To.Operands.emplace_back();
  if (consume("[")) {
    const StringRef Inside = take(Rest.find(']'));
    const bool IsTensor = Inside.contains(',');
    Made.Form = IsTensor ? ir::PtxForm::Tensor : ir::PtxForm::Address;
    return addValues(Inside, IsTensor ? ',' : '+', Made.Parts) && consume("]");
  }
  if (consume("{")) {
    Made.Form = ir::PtxForm::Vector;
    return addValues(take(Rest.find('}')), ',', Made.Parts) && consume("}") &&
           (!consume("|") ||
            addValue(take(Rest.find_first_of(",;")), Made.Parts));
  }
  const StringRef Text = take(Rest.find_first_of(",;"));
  if (Text.contains('|'))
    Made.Form = ir::PtxForm::Pair;
  return addValues(Text, '|', Made.Parts);
}

bool PtxParser::statement(ir::PtxStatement &Made) {
  if (consume("@")) {
    const bool IsNegated = consume("!");
    std::vector<ir::PtxValue> Guard;
    if (!addValue(mnemonic(), Guard))
      return false;
    Made.IsGuarded = true;
    Made.Guard = Guard.front();
    Made.Guard.IsNegated = IsNegated;
  }
  const StringRef Name = mnemonic();
  Made.IsLabel = consume(":");
  Made.Name = Name.ltrim('%');
  if (Made.IsLabel)
    return !Made.Name.empty() && !Made.IsGuarded;
  // An operand may supply a part of the name, which is then not known.
  if (Name.empty() || !llvm::isAlpha(Name.front()) || Name.contains('%'))
    return false;
  if (consume(";"))
    return true;
  do {
    if (!addOperand(Made))
      return false;
  } while (consume(","));
  return consume(";");
}

std::optional<std::vector<ir::PtxStatement>> PtxParser::parse() {
  std::vector<ir::PtxStatement> All;
  // A scope may open in one asm statement and close in another.
  while (!(Rest = Rest.ltrim(" \t\r\n\v\f{};")).empty())
    if (Rest.starts_with("."))
      Rest = Rest.split(';').second;
    else if (!statement(All.emplace_back()))
      return std::nullopt;
  return All;
}

} // namespace

std::optional<std::vector<ir::PtxStatement>> parsePtx(StringRef Text,
                                                      unsigned Arguments) {
  return PtxParser(withoutPtxComments(Text), Arguments).parse();
}

} // namespace cudalint::lower
