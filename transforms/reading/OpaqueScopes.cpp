#include "transforms/reading/OpaqueScopes.h"
#include "transforms/reading/OpaqueOps.h"
#include "llvm/ADT/ScopedHashTable.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {
namespace {

/// Each needs a type in the stand-in's text.
constexpr unsigned kMaxResultsInGroup = 1 << 16;

/// The `@name` of what is written like a function, in custom or generic form.
std::string functionSymbol(const Statement &op) {
  ArrayRef<Token> head = op.head;
  if (!op.results.empty() || op.regions.size() > 1)
    return "";
  for (size_t i = 0; i + 2 < head.size(); ++i) {
    if (i < 3 && head[i].kind == Token::Symbol && head[i + 1].is("("))
      return head[i].text.str();
    if (head[i].is("sym_name") && head[i + 2].kind == Token::String)
      return ("@" + head[i + 2].text).str();
  }
  return "";
}

/// Then the head cannot name the region's arguments.
bool startsWithLabel(const Statement::Body &region) {
  return !region.statements.empty() &&
         region.statements.front()->kind == Statement::Label;
}

/// As in `tensor<?x?xf32>{%rows, %columns}`.
bool isSizeOfType(ArrayRef<Token> head, size_t i) {
  while (i > 1 && head[i - 1].is(",") && head[i - 2].kind == Token::Value)
    i -= 2;
  return i > 1 && head[i - 1].is("{") && head[i - 2].is(">");
}

/// As in `(%x: f32) {` and `%y as %x: f32`, but not `ins(%x: f32) {`.
bool isSpelledAsArgument(const Statement &op, size_t i) {
  ArrayRef<Token> head = op.head;
  if (i == 0 || op.regions.empty() ||
      head[i].begin > op.regions.back().range.begin || !head[i + 1].is(":") ||
      head[i + 1].begin != head[i].end())
    return false;
  if (head[i - 1].is("as"))
    return true;
  for (int depth = 0; i-- > 0;)
    if ((depth += int(head[i].is(")")) - int(head[i].is("("))) < 0)
      return i == 0 || head[i - 1].kind != Token::Word;
  return false;
}

constexpr char kUseOrDefinition[] =
    "cannot tell whether {0} defines or uses {1}";

class Reader {
public:
  Reader(function_ref<bool(const Statement &)> isOpaque, bool isExcerpt)
      : isOpaque(isOpaque), isExcerpt(isExcerpt) {}

  void readBody(const Statement::Body &body, ArrayRef<Token> arguments);
  OpaqueReadings result;

private:
  /// An opaque op whose regions are being read.
  struct Enclosing {
    unsigned depth;
    DenseSet<StringRef> captured;
  };

  /// A name that is taken for a region's argument only since it is not in
  /// scope.
  struct Guess {
    const Statement *op;
    Token name;
  };

  bool isInScope(Token value) const { return depths.count(value.group()); }
  void use(Token value);
  void define(Token value, TextRange above);
  bool mayBeGraph(const Statement &owner) const;
  void checkTerminators(const Statement::Body &body);
  void readKnown(const Statement &op);
  void readOpaque(const Statement &op);
  void assignRoles(const Statement &op, OpaqueReading &reading);
  void checkCaptures(const Statement &op, const OpaqueReading &reading,
                     const DenseSet<StringRef> &captured);
  StringRef chooseStandIn(const Statement &op, const OpaqueReading &reading,
                          bool captures) const;
  void doubt(const Statement &op, Token token, const char *format);

  function_ref<bool(const Statement &)> isOpaque;
  bool isExcerpt;
  /// The number of regions around each name's definition.
  llvm::ScopedHashTable<StringRef, unsigned> depths;
  unsigned depth = 0;
  std::vector<Enclosing> enclosing;
  /// By name, in source order.
  DenseMap<StringRef, SmallVector<Guess, 1>> guesses;
};

void Reader::doubt(const Statement &op, Token token, const char *format) {
  if (!result.doubt)
    result.doubt = {
        llvm::formatv(/*Validate=*/false, format, op.opName(), token.text),
        token.begin};
}

void Reader::use(Token value) {
  for (Enclosing &op : enclosing)
    if (op.depth >= depths.lookup(value.group()))
      op.captured.insert(value.group());
}

/// `above` is the text that may use the value before it is defined.
void Reader::define(Token value, TextRange above) {
  depths.insert(value.text, depth);
  auto found = guesses.find(value.text);
  if (found == guesses.end() || isExcerpt)
    return;
  const Guess *first = llvm::partition_point(found->second, [&](Guess guess) {
    return guess.name.begin < above.begin;
  });
  if (first != found->second.end() && first->name.begin < above.end)
    doubt(*first->op, first->name, kUseOrDefinition);
}

/// Whether the ops in its regions may come in any order.
bool Reader::mayBeGraph(const Statement &owner) const {
  return !owner.parent || isOpaque(owner) || owner.name.kind == Token::String ||
         owner.opName().ends_with("module");
}

void Reader::readBody(const Statement::Body &body, ArrayRef<Token> arguments) {
  llvm::ScopedHashTableScope<StringRef, unsigned> scope(depths);
  ++depth;
  for (Token argument : arguments)
    depths.insert(argument.text, depth);
  // A block may dominate one that stands above it.
  TextRange above{body.range.begin, body.range.begin};
  bool isUnordered =
      !body.statements.empty() && mayBeGraph(*body.statements.front()->parent);
  for (const Statement *statement : body.statements) {
    if (statement->kind == Statement::Label || isUnordered)
      above.end = statement->range.begin;
    if (statement->kind == Statement::Label) {
      for (Token token : statement->head)
        if (token.kind == Token::Value)
          define(token, above);
    } else if (isOpaque(*statement)) {
      readOpaque(*statement);
    } else {
      readKnown(*statement);
    }
    for (const Statement::Result &defined : statement->results)
      define(defined.name, above);
  }
  --depth;
  checkTerminators(body);
}

/// Each of several blocks needs a terminator, and a stand-in with regions is
/// none.
void Reader::checkTerminators(const Statement::Body &body) {
  auto isLabel = [](const Statement *it) {
    return it->kind == Statement::Label;
  };
  ArrayRef<Statement *> all = body.statements;
  if (all.empty() || llvm::none_of(all.drop_front(), isLabel))
    return;
  for (auto [i, op] : llvm::enumerate(all))
    if ((i + 1 == all.size() || isLabel(all[i + 1])) && !op->regions.empty() &&
        isOpaque(*op))
      doubt(*op, op->name,
            "{0} both has regions and ends one of several blocks");
}

// MLIR reads this op, so a mistake here can only make a stand-in fail to parse.
void Reader::readKnown(const Statement &op) {
  SmallVector<Token> arguments;
  bool isFunction = op.opName().ends_with(".func");
  for (auto [i, token] : llvm::enumerate(op.head)) {
    if (token.kind != Token::Value)
      continue;
    if (isFunction || !isInScope(token) ||
        (i + 1 < op.head.size() && op.head[i + 1].is("=")))
      arguments.push_back(token);
    else
      use(token);
  }
  for (const Statement::Body &region : op.regions)
    readBody(region, arguments);
}

void Reader::assignRoles(const Statement &op, OpaqueReading &reading) {
  size_t lastRegion = op.regions.empty() ? 0 : op.regions.back().range.begin;
  if (llvm::none_of(op.head, [&](Token token) {
        return token.kind == Token::Value && isInScope(token);
      }))
    reading.symbol = functionSymbol(op);

  bool isDeclaration = !reading.symbol.empty() && op.regions.empty() &&
                       functionSymbol(*op.parent).empty();

  const Statement::Body *region = op.regions.data();
  DenseSet<StringRef> defined;
  for (auto [i, token] : llvm::enumerate(op.head)) {
    OpaqueReading::Role &role = reading.roles.emplace_back(OpaqueReading::Text);
    if (token.begin <= lastRegion && !op.regions.empty() &&
        token.begin == region->range.begin)
      ++region, defined.clear();
    if (token.kind != Token::Value)
      continue;
    if (isInScope(token)) {
      role = OpaqueReading::Use;
      use(token);
      if (token.begin < lastRegion && op.head[i + 1].is("=") &&
          op.head[i + 2].kind == Token::Value)
        doubt(op, token, kUseOrDefinition);
    } else if (token.begin < lastRegion && !startsWithLabel(*region) &&
               defined.insert(token.text).second && !token.text.contains('#')) {
      role = OpaqueReading::Definition;
      if (!op.head[i + 1].is("=") &&
          (reading.symbol.empty() || !op.head[i + 1].is(":")))
        guesses[token.text].push_back({&op, token});
    } else if (!isDeclaration) {
      doubt(op, token, kUseOrDefinition);
    }
  }
}

/// An isolated region may give an outer name a new meaning. So a name in the
/// head may be the region's argument if the region uses it or if it is spelled
/// as one, unless the region plainly sees other outer values.
void Reader::checkCaptures(const Statement &op, const OpaqueReading &reading,
                           const DenseSet<StringRef> &captured) {
  DenseSet<StringRef> ambiguous;
  Token first;
  for (auto [i, token] : llvm::enumerate(op.head)) {
    if (reading.roles[i] != OpaqueReading::Use ||
        (i > 0 && op.head[i - 1].is("=")) || isSizeOfType(op.head, i))
      continue;
    if (captured.contains(token.group()))
      ambiguous.insert(token.group());
    else if (!isSpelledAsArgument(op, i))
      continue;
    if (!first)
      first = token;
  }
  // No upstream op that is not a function gives a name a new meaning.
  if (first && ambiguous.size() == captured.size() && op.isUnknown &&
      !isExcerpt && !llvm::all_of(op.regions, startsWithLabel))
    doubt(op, first, "cannot tell whether {0} defines {1} anew for its region");
}

StringRef Reader::chooseStandIn(const Statement &op,
                                const OpaqueReading &reading,
                                bool captures) const {
  if (op.regions.empty())
    return kOpenOp;
  if (!captures) {
    bool inModule =
        !op.parent->parent ||
        (op.parent->opName().ends_with("module") && !isOpaque(*op.parent));
    return inModule && !reading.symbol.empty() ? kFunctionOp : kIsolatedOp;
  }
  // A new scope would turn the loop's counter into a symbol.
  for (const Statement *around = op.parent; around; around = around->parent)
    if (around->opName().starts_with("affine."))
      return kNestedOp;
  return kOpenOp;
}

void Reader::readOpaque(const Statement &op) {
  if (op.doubtfulEnd)
    doubt(op, *op.doubtfulEnd, "cannot tell whether {0} ends before `{1}`");
  for (const Statement::Result &group : op.results)
    if (group.count == 0 || group.count > kMaxResultsInGroup)
      doubt(op, group.name, "{0} cannot have that many results in {1}");
  OpaqueReading reading;
  assignRoles(op, reading);

  enclosing.push_back({depth, {}});
  size_t i = 0;
  for (const Statement::Body &region : op.regions) {
    SmallVector<Token> arguments;
    for (; op.head[i].begin < region.range.begin; ++i)
      if (reading.roles[i] == OpaqueReading::Definition)
        arguments.push_back(op.head[i]);
    readBody(region, arguments);
  }
  DenseSet<StringRef> captured = std::move(enclosing.back().captured);
  enclosing.pop_back();

  checkCaptures(op, reading, captured);
  reading.standIn = chooseStandIn(op, reading, !captured.empty());
  if (reading.standIn != kFunctionOp && reading.standIn != kIsolatedOp)
    reading.symbol.clear();
  result.ops[&op] = std::move(reading);
}

} // namespace

OpaqueReadings readOpaqueOps(const Statement &top,
                             function_ref<bool(const Statement &)> isOpaque,
                             bool isExcerpt) {
  Reader reader(isOpaque, isExcerpt);
  reader.readBody(top.regions.front(), {});
  return std::move(reader.result);
}

} // namespace mlir::assist
