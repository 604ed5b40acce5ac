#include "driver/commands/PythonSyntax.h"
#include "driver/commands/PythonTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cudalint::python {
namespace {

/// Bounds the height of the tree, for all that walks it.
constexpr unsigned MaxDepth = 200;

enum Precedence { NoOperator, Or, And, Not, Comparison, Bits, Sum, Product };

Precedence precedenceOf(StringRef Operator) {
  return StringSwitch<Precedence>(Operator)
      .Case("or", Or)
      .Case("and", And)
      .Cases({"==", "!=", "<", ">", "<=", ">=", "in", "is", "not"}, Comparison)
      .Cases({"|", "&", "^", "<<", ">>"}, Bits)
      .Cases({"+", "-"}, Sum)
      .Cases({"*", "/", "//", "%", "**"}, Product)
      .Default(NoOperator);
}

template <typename... Nodes> Node make(Node::Form Kind, Nodes... Parts) {
  Node Made{Kind};
  (Made.Parts.push_back(std::move(Parts)), ...);
  return Made;
}

class Parser {
public:
  explicit Parser(StringRef Text) : Tokens(tokenize(Text)) {}

  Module run() {
    Result.IsIncomplete =
        any_of(Tokens, std::mem_fn(&Token::LacksClosingQuote));
    while (next().Kind != Token::EndOfFile)
      statement(Result.Body);
    return std::move(Result);
  }

private:
  const Token &next() const { return Tokens[At]; }
  const Token &take() { return Tokens[At + 1 < Tokens.size() ? At++ : At]; }
  /// Empty for a literal, which is no keyword whatever it holds.
  StringRef spelling() const {
    return next().Kind == Token::Literal ? "" : next().Text;
  }
  bool accept(StringRef Text) { return spelling() == Text && ++At; }
  bool atEndOfLine() const { return next().Kind >= Token::EndOfLine; }
  bool atCloser() const {
    return atEndOfLine() || is_contained({")", "]", "}"}, spelling());
  }
  bool isTooDeep() {
    Result.IsIncomplete |= Depth > MaxDepth;
    return Depth > MaxDepth;
  }

  /// After the opening bracket. A comprehension, a slice or a lambda makes it
  /// Other.
  Node bracket(Node::Form Kind, bool MayOnlyGroup = false) {
    Node Made{Kind};
    bool HasComma = false;
    while (!atCloser()) {
      Node Item = expression();
      // A parameter's type.
      if (Kind == Node::Function && accept(":"))
        expression();
      if (Item.Kind == Node::Name && accept("=")) {
        Item.Kind = Node::Keyword;
        Item.Parts.push_back(expression());
      }
      Made.Parts.push_back(std::move(Item));
      if (Kind == Node::Dictionary && accept(":"))
        continue;
      if (accept(","))
        HasComma = true;
      else if (!atCloser() && Kind != Node::Call)
        Made.Kind = Node::Other;
    }
    if (!atEndOfLine())
      take();
    if (MayOnlyGroup && !HasComma && Made.Parts.size() == 1)
      return std::move(Made.Parts[0]);
    return Made;
  }

  Node atom() {
    if (next().Kind == Token::Literal) {
      Node Made{.Kind = Node::String, .Offset = next().Offset};
      for (; next().Kind == Token::Literal; take())
        Made.Parts.push_back({Node::Literal, next().Text.str(),
                              next().Prefix.lower(), next().Offset});
      return Made;
    }
    if (accept("["))
      return bracket(Node::List);
    if (accept("{"))
      return bracket(Node::Dictionary);
    if (accept("("))
      return bracket(Node::List, /*MayOnlyGroup=*/true);
    if (atCloser())
      return {};
    const Token &Word = take();
    if (Word.Kind != Token::Word)
      return {};
    return {isDigit(Word.Text[0]) ? Node::Number : Node::Name, Word.Text.str(),
            "", Word.Offset};
  }

  Node postfix() {
    Node Left = atom();
    for (const SaveAndRestore Nested(Depth); !isTooDeep(); ++Depth) {
      const size_t Offset = next().Offset;
      if (accept(".")) {
        Left = make(Node::Attribute, std::move(Left));
        Left.Text = atCloser() ? "" : take().Text;
      } else if (accept("[")) {
        Node Inside = bracket(Node::List);
        Left = make(Node::Index, std::move(Left), std::move(Inside));
      } else if (accept("(")) {
        Node Call = bracket(Node::Call);
        Call.Parts.insert(Call.Parts.begin(), std::move(Left));
        Left = std::move(Call);
        Left.Offset = Offset;
      } else {
        break;
      }
    }
    return Left;
  }

  Node operation(int Least) {
    const SaveAndRestore Nested(Depth, Depth + 1);
    if (isTooDeep()) {
      if (!atCloser())
        take();
      return {};
    }
    Node Left;
    if (const StringRef Sign = spelling();
        is_contained({"not", "-", "~", "*", "**"}, Sign)) {
      take();
      Left = make(Node::Unary, operation(Sign == "not" ? Not : Bits));
      Left.Operator = Sign;
    } else {
      Left = postfix();
    }
    for (; precedenceOf(spelling()) >= Least && !isTooDeep(); ++Depth) {
      std::string Operator = take().Text.str();
      const Precedence Own = precedenceOf(Operator);
      if ((Operator == "is" && accept("not")) ||
          (Operator == "not" && accept("in")))
        Operator = Operator == "is" ? "is not" : "not in";
      Left = make(Node::Binary, std::move(Left), operation(Own + 1));
      Left.Operator = std::move(Operator);
    }
    return Left;
  }

  Node expression() {
    const SaveAndRestore Nested(Depth, Depth + 1);
    Node Then = operation(Or);
    if (isTooDeep() || !accept("if"))
      return Then;
    Node Condition = operation(Or);
    return make(Node::If, std::move(Condition), std::move(Then),
                accept("else") ? expression() : Node());
  }

  /// With commas, a tuple that has no brackets.
  Node sequence(function_ref<Node()> Item) {
    Node First = Item();
    if (spelling() != ",")
      return First;
    Node Made = make(Node::List, std::move(First));
    while (accept(",") && !atEndOfLine() && spelling() != "=")
      Made.Parts.push_back(Item());
    return Made;
  }
  Node expressions() {
    return sequence([&] { return expression(); });
  }

  std::string dottedName() {
    std::string Name;
    do
      Name += next().Kind == Token::Word ? take().Text.str() + "." : ".";
    while (accept("."));
    Name.pop_back();
    return Name;
  }

  /// After "import". Each name is assigned what it stands for.
  void imports(const std::string &From, Node &Into) {
    accept("(");
    do {
      const std::string Name = dottedName();
      const std::string Alias = accept("as") ? dottedName() : Name;
      Into.Parts.push_back(make(Node::Assign, Node{Node::Name, Alias},
                                Node{Node::Import, From + Name}));
    } while (accept(","));
    accept(")");
  }

  void simpleStatement(Node &Into) {
    if (accept("import"))
      return imports("", Into);
    if (accept("from")) {
      const std::string From = dottedName() + ".";
      accept("import");
      return imports(From, Into);
    }
    if (accept("return"))
      return Into.Parts.push_back(make(Node::Return, expressions()));
    if (accept("raise") || accept("assert") || accept("yield") ||
        accept("await"))
      return;
    Node Made = make(Node::Assign, expressions());
    if (accept(":"))
      expression();
    while (spelling().ends_with("=")) {
      Made.Operator = take().Text;
      Made.Parts.push_back(expressions());
    }
    Into.Parts.push_back(std::move(Made));
  }

  void simpleStatements(Node &Into) {
    while (!atEndOfLine()) {
      const size_t Before = At;
      if (!accept(";"))
        simpleStatement(Into);
      if (At == Before)
        take();
    }
    take();
  }

  /// The rest of a header such as "with ...:", and the lines below it.
  Node block(size_t Indentation) {
    Node Made{Node::Block};
    while (!atEndOfLine() && !accept(":"))
      if (atCloser())
        take();
      else if (!accept("as") && !accept(","))
        Made.Parts.push_back(expression());
    simpleStatements(Made);
    while (next().Kind != Token::EndOfFile && next().Indentation > Indentation)
      statement(Made);
    return Made;
  }

  /// After "if" or "elif".
  Node branches(size_t Indentation) {
    const SaveAndRestore Nested(Depth, Depth + 1);
    Node Made = make(Node::If, expression());
    Made.Parts.push_back(block(Indentation));
    const bool GoesOn = next().Indentation == Indentation && !isTooDeep();
    Made.Parts.push_back(GoesOn && accept("elif")   ? branches(Indentation)
                         : GoesOn && accept("else") ? block(Indentation)
                                                    : Node{Node::Block});
    return Made;
  }

  void statement(Node &Into) {
    const SaveAndRestore Nested(Depth, Depth + 1);
    const size_t Indentation = next().Indentation;
    if (isTooDeep())
      return simpleStatements(Into);
    accept("async");
    if (accept("if")) {
      Into.Parts.push_back(branches(Indentation));
    } else if (accept("for")) {
      Node Made = make(Node::For, sequence([&] { return operation(Bits); }));
      accept("in");
      Made.Parts.push_back(expressions());
      Made.Parts.push_back(block(Indentation));
      Into.Parts.push_back(std::move(Made));
    } else if (accept("def")) {
      Node Made{Node::Function, dottedName()};
      Made.Parts.push_back(accept("(") ? bracket(Node::Function) : Node());
      Made.Parts.push_back(block(Indentation));
      Into.Parts.push_back(std::move(Made));
    } else if (accept("try") || accept("with") || accept("class") ||
               accept("finally")) {
      Into.Parts.push_back(block(Indentation));
    } else if (accept("except") || accept("while") || accept("else")) {
      // Whether these run is unknown.
      Into.Parts.push_back(
          make(Node::If, Node(), Node{Node::Block}, block(Indentation)));
    } else {
      simpleStatements(Into);
    }
  }

  const std::vector<Token> Tokens;
  size_t At = 0;
  unsigned Depth = 0;
  Module Result;
};

} // namespace

Module parse(StringRef Text) { return Parser(Text).run(); }

} // namespace cudalint::python
