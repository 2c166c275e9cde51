#include "transforms/syntax/Scopes.h"
#include "llvm/ADT/ScopedHashTable.h"

namespace mlir::assist {

Token signatureName(const SyntaxNode &op) {
  if (op.name().begin != op.range.begin || op.regions().size() > 1)
    return {};
  Token symbol = op.symbol();
  if (symbol.kind == Token::Symbol &&
      !lexCodeAt(op.text(), symbol.end() - op.range.begin).is("("))
    return {};
  return symbol;
}

/// Then the head cannot name the region's arguments.
static bool startsWithLabel(const SyntaxRegion &region) {
  return !region.children.empty() &&
         region.children.front()->kind == SyntaxNode::Label;
}

/// As in `tensor<?x?xf32>{%rows, %columns}`.
static bool isSizeOfType(ArrayRef<Token> head, size_t i) {
  while (i > 1 && head[i - 1].is(",") && head[i - 2].kind == Token::Value)
    i -= 2;
  return i > 1 && head[i - 1].is("{") && head[i - 2].is(">");
}

/// As in `(%x: f32) {` and `%y as %x: f32`, but not `ins(%x: f32) {`.
static bool isTypedAsArgument(ArrayRef<Token> head, size_t i) {
  if (i == 0 || !head[i + 1].is(":") || head[i + 1].begin != head[i].end())
    return false;
  if (head[i - 1].is("as"))
    return true;
  for (int depth = 0; i-- > 0;)
    if ((depth += int(head[i].is(")")) - int(head[i].is("("))) < 0)
      return i == 0 || head[i - 1].kind != Token::Word;
  return false;
}

/// As in `(%i, %j) = (0, 0)` and `(%i, %j) in (4, 4)`.
static bool isCounter(ArrayRef<Token> head, size_t i) {
  while (i + 2 < head.size() && head[i + 1].is(","))
    i += 2;
  return i + 2 < head.size() && head[i + 1].is(")") &&
         (head[i + 2].is("=") || head[i + 2].is("in"));
}

/// Whether the first thing that `region` does with `value` is to use it.
static bool startsByUsing(const SyntaxNode &op, const SyntaxRegion &region,
                          Token value) {
  StringRef text = op.text().take_front(region.range.end - op.range.begin);
  for (Token token = lexCodeAt(text, region.range.begin - op.range.begin);
       token; token = lexCodeAt(text, token.end()))
    if (token.kind == Token::Value && token.group() == value.text)
      return !lexCodeAt(text, token.end()).is("=");
  return false;
}

/// As in `acme.op(%x) {` and `[%x] {`, if no region has a use for `%x`.
static bool isListedAsOperand(const SyntaxNode &op, ArrayRef<Token> head,
                              size_t i) {
  if (!op.isUnknown || isCounter(head, i) ||
      !llvm::is_contained({",", ")", "]"}, head[i + 1].text))
    return false;
  size_t first = i;
  while (first > 1 && head[first - 1].is(","))
    first -= 2;
  bool isListed =
      first > 0 &&
      (head[first - 1].is("[") ||
       (first == 1 && head[0].is("(") && head[0].begin == op.name().end()));
  return isListed && llvm::none_of(op.regions(), [&](const SyntaxRegion &it) {
           return startsByUsing(op, it, head[i]);
         });
}

class ScopeReader {
public:
  ScopeReader(Scopes &result, function_ref<bool(const SyntaxNode &)> isOpaque)
      : result(result), names(result.all), isOpaque(isOpaque) {}

  void read(const SyntaxNode &root);

private:
  /// A position in `names`.
  using Index = size_t;
  using Indices = SmallVector<Index, 2>;
  /// By name, and each in source order.
  using Table = DenseMap<StringRef, Indices>;

  struct Binding {
    Index name;
    /// The number of regions around it.
    unsigned depth;
  };

  /// An opaque op whose regions are being read.
  struct Enclosing {
    unsigned depth;
    DenseSet<StringRef> captured;
  };

  Index add(Token token, const SyntaxNode &node, LocalName::Role role);
  Index *firstFrom(Indices &sorted, size_t offset) const;
  void remember(Table &table, Index index) const;
  bool isInScope(Token value) const { return bindings.count(value.group()); }
  Index use(Token value, const SyntaxNode &op);
  void define(Index index, TextRange scope, size_t unorderedEnd);
  bool mayBeGraph(const SyntaxNode &owner) const;
  void readRegion(const SyntaxNode &owner, const SyntaxRegion &region,
                  ArrayRef<Index> arguments);
  void readOp(const SyntaxNode &op, Indices &successors);
  void readKnown(const SyntaxNode &op, ArrayRef<Token> head);
  void readOpaque(const SyntaxNode &op, ArrayRef<Token> head);
  void doubtShadowing(const SyntaxNode &op, ArrayRef<Token> head,
                      ArrayRef<std::pair<size_t, Index>> uses,
                      const DenseSet<StringRef> &captured);

  Scopes &result;
  std::vector<LocalName> &names;
  function_ref<bool(const SyntaxNode &)> isOpaque;
  llvm::ScopedHashTable<StringRef, Binding> bindings;
  unsigned depth = 0;
  std::vector<Enclosing> enclosing;
  /// The uses that were not in scope, and the names that are taken for
  /// arguments only because they were not.
  Table forwardUses, guesses;
};

ScopeReader::Index ScopeReader::add(Token token, const SyntaxNode &node,
                                    LocalName::Role role) {
  names.push_back({token, &node, role});
  if (role != LocalName::Use)
    names.back().definition = token.begin;
  return names.size() - 1;
}

ScopeReader::Index *ScopeReader::firstFrom(Indices &sorted,
                                           size_t offset) const {
  return llvm::partition_point(
      sorted, [&](Index index) { return names[index].token.begin < offset; });
}

void ScopeReader::remember(Table &table, Index index) const {
  Indices &sorted = table[names[index].token.group()];
  sorted.insert(firstFrom(sorted, names[index].token.begin), index);
}

ScopeReader::Index ScopeReader::use(Token value, const SyntaxNode &op) {
  Index index = add(value, op, LocalName::Use);
  if (!isInScope(value)) {
    remember(forwardUses, index);
    return index;
  }
  Binding binding = bindings.lookup(value.group());
  names[index].definition = names[binding.name].token.begin;
  for (Enclosing &around : enclosing)
    if (around.depth >= binding.depth)
      around.captured.insert(value.group());
  return index;
}

/// The text of the region `scope` up to `unorderedEnd` may use the value before
/// it is defined. A use between there and here is an error, but a clear one.
void ScopeReader::define(Index index, TextRange scope, size_t unorderedEnd) {
  Token value = names[index].token;
  names[index].scope = scope;
  bindings.insert(value.text, {index, depth});
  auto takeUpTo = [&](Table &table, size_t end) {
    auto found = table.find(value.text);
    if (found == table.end())
      return Indices();
    Index *first = firstFrom(found->second, scope.begin),
          *last = firstFrom(found->second, end);
    Indices taken(first, last);
    found->second.erase(first, last);
    return taken;
  };
  for (Index earlier : takeUpTo(forwardUses, scope.end))
    names[earlier].definition = value.begin;
  for (Index earlier : takeUpTo(guesses, unorderedEnd)) {
    LocalName &guess = names[earlier];
    if (isOpaque(*guess.node))
      guess.doubt = LocalName::DefinedBelow;
    else
      guess = {guess.token, guess.node, LocalName::Use, {}, value.begin};
  }
}

/// Whether the ops in its regions may come in any order.
bool ScopeReader::mayBeGraph(const SyntaxNode &owner) const {
  return !owner.parent || isOpaque(owner) ||
         owner.name().kind == Token::String ||
         owner.opName().ends_with("module") ||
         owner.opName().ends_with(".subgraph");
}

void ScopeReader::readRegion(const SyntaxNode &owner,
                             const SyntaxRegion &region,
                             ArrayRef<Index> arguments) {
  llvm::ScopedHashTableScope<StringRef, Binding> scope(bindings);
  ++depth;
  for (Index index : arguments) {
    TextRange &holds = names[index].scope;
    holds = {holds.empty() ? region.range.begin : holds.begin,
             region.range.end};
    bindings.insert(names[index].token.group(), {index, depth});
  }
  // A block may dominate one that stands above it.
  size_t unorderedEnd = region.range.begin;
  bool isUnordered = mayBeGraph(owner);
  DenseMap<StringRef, size_t> labels;
  Indices successors;
  for (const SyntaxNode &node : region.nodes()) {
    if (node.kind == SyntaxNode::Label || isUnordered)
      unorderedEnd = node.range.begin;
    if (node.kind == SyntaxNode::Label) {
      names[add(node.name(), node, LocalName::Label)].scope = region.range;
      labels.try_emplace(node.name().text, node.range.begin);
      for (Token token : node.head())
        if (token.kind == Token::Value)
          define(add(token, node, LocalName::Argument), region.range,
                 unorderedEnd);
    } else if (node.kind != SyntaxNode::Resources) {
      readOp(node, successors);
      for (const SyntaxNode::Result &group : node.results())
        define(add(group.name, node, LocalName::Result), region.range,
               unorderedEnd);
    }
  }
  --depth;
  for (Index index : successors)
    if (auto found = labels.find(names[index].token.text);
        found != labels.end())
      names[index].definition = found->second;
}

void ScopeReader::readOp(const SyntaxNode &op, Indices &successors) {
  SmallVector<Token, 16> head = op.head();
  for (Token token : head)
    if (token.kind == Token::Label)
      successors.push_back(add(token, op, LocalName::Use));
  if (op.name().kind == Token::Value)
    use(op.name(), op);
  if (isOpaque(op))
    readOpaque(op, head);
  else
    readKnown(op, head);
}

// A known op is taken to be valid, so a name that is not in scope either is an
// argument or is defined further down.
void ScopeReader::readKnown(const SyntaxNode &op, ArrayRef<Token> head) {
  ArrayRef<SyntaxRegion> regions = op.regions(), ahead = regions;
  bool isGeneric = op.name().kind == Token::String;
  bool isFunction =
      !isGeneric && (op.isFunction || op.opName().ends_with(".func"));
  Indices arguments;
  for (auto [i, token] : llvm::enumerate(head)) {
    if (!ahead.empty() && token.begin == ahead.front().range.begin)
      ahead.consume_front();
    if (token.kind != Token::Value)
      continue;
    StringRef before = i ? head[i - 1].text : "";
    bool mayDefine = !isGeneric && !ahead.empty() && before != "=" &&
                     !token.text.contains('#');
    if (isFunction && regions.empty()) {
      add(token, op, LocalName::Parameter);
    } else if (mayDefine && (isFunction || head[i + 1].is("=") ||
                             before == "as" || before == "->")) {
      arguments.push_back(add(token, op, LocalName::Argument));
    } else if (isInScope(token)) {
      use(token, op);
    } else if (!mayDefine || startsWithLabel(ahead.front())) {
      // Its regions may use the same value, and that is then no news.
      arguments.push_back(use(token, op));
    } else {
      arguments.push_back(add(token, op, LocalName::Argument));
      if (!isCounter(head, i) && !isTypedAsArgument(head, i))
        remember(guesses, arguments.back());
    }
  }
  for (const SyntaxRegion &region : regions) {
    // The `do` of an scf.while has arguments of its own.
    if (&region != regions.begin() && startsWithLabel(region))
      llvm::erase_if(arguments, [&](Index index) {
        return names[index].role == LocalName::Argument &&
               !names[index].scope.empty();
      });
    readRegion(op, region, arguments);
  }
}

// A name that is in scope is used. Any other is an argument of the next region.
void ScopeReader::readOpaque(const SyntaxNode &op, ArrayRef<Token> head) {
  ArrayRef<SyntaxRegion> regions = op.regions();
  bool hasSignature =
      llvm::none_of(head,
                    [&](Token token) {
                      return token.kind == Token::Value && isInScope(token);
                    }) &&
      signatureName(op);
  bool isDeclaration =
      hasSignature && regions.empty() && !signatureName(*op.parent);

  SmallVector<Indices, 1> arguments(regions.size());
  SmallVector<std::pair<size_t, Index>> uses;
  size_t next = 0;
  DenseSet<StringRef> defined;
  for (auto [i, token] : llvm::enumerate(head)) {
    if (next < regions.size() && token.begin == regions[next].range.begin)
      ++next, defined.clear();
    if (token.kind != Token::Value)
      continue;
    bool isBeforeRegion = next < regions.size();
    if (isInScope(token)) {
      uses.emplace_back(i, use(token, op));
      if (isBeforeRegion && head[i + 1].is("=") &&
          head[i + 2].kind == Token::Value)
        names.back().doubt = LocalName::Assigned;
    } else if (isBeforeRegion && !startsWithLabel(regions[next]) &&
               !(i > 0 && head[i - 1].is("=")) && !isSizeOfType(head, i) &&
               !isListedAsOperand(op, head, i) &&
               defined.insert(token.text).second && !token.text.contains('#')) {
      arguments[next].push_back(add(token, op, LocalName::Argument));
      if (!head[i + 1].is("=") && (!hasSignature || !head[i + 1].is(":")))
        remember(guesses, arguments[next].back());
    } else if (isDeclaration) {
      add(token, op, LocalName::Parameter);
    } else {
      names[use(token, op)].doubt = LocalName::NotInScope;
    }
  }

  // `(%i = %start) cond { ... } do { ... }` names the arguments of both.
  for (size_t later = 1; later < regions.size(); ++later) {
    if (!arguments[later].empty() || startsWithLabel(regions[later]))
      break;
    for (Index index : arguments[0]) {
      if (!lexCodeAt(op.text(), names[index].token.end() - op.range.begin)
               .is("=") ||
          !startsByUsing(op, regions[later], names[index].token))
        continue;
      arguments[later].push_back(index);
      names[index].doubt = LocalName::Shared;
    }
  }

  enclosing.push_back({depth, {}});
  for (auto [region, itsArguments] : llvm::zip(regions, arguments))
    readRegion(op, region, itsArguments);
  DenseSet<StringRef> captured = std::move(enclosing.back().captured);
  enclosing.pop_back();
  if (!captured.empty())
    result.capturing.insert(&op);
  // No upstream op that is not a function gives a name a new meaning.
  if (op.isUnknown && !llvm::all_of(regions, startsWithLabel))
    doubtShadowing(op, head, uses, captured);
}

/// An isolated region may give an outer name a new meaning. So a name in the
/// head may be the region's argument if the region uses it or if it is spelled
/// as one, unless the region plainly sees other outer values. `uses` pairs
/// positions in `head` with their names.
void ScopeReader::doubtShadowing(const SyntaxNode &op, ArrayRef<Token> head,
                                 ArrayRef<std::pair<size_t, Index>> uses,
                                 const DenseSet<StringRef> &captured) {
  DenseSet<StringRef> ambiguous;
  Indices doubted;
  for (auto [i, index] : uses) {
    if ((i > 0 && head[i - 1].is("=")) || isSizeOfType(head, i))
      continue;
    if (captured.contains(head[i].group()))
      ambiguous.insert(head[i].group());
    else if (head[i].begin > op.regions().back().range.begin ||
             !isTypedAsArgument(head, i))
      continue;
    doubted.push_back(index);
  }
  if (ambiguous.size() == captured.size())
    for (Index index : doubted)
      if (!names[index].doubt)
        names[index].doubt = LocalName::Shadowed;
}

void ScopeReader::read(const SyntaxNode &root) {
  Indices successors;
  if (root.parent)
    readOp(root, successors);
  else
    readRegion(root, root.regions().front(), {});
  llvm::sort(names, [](const LocalName &a, const LocalName &b) {
    return a.token.begin < b.token.begin;
  });
  // What a region took for its argument may have turned out to be a use.
  for (LocalName &name : names)
    if (name.role == LocalName::Use && name.definition)
      name.definition = result.nameAt(*name.definition)->definition;
}

Scopes::Scopes(const SyntaxNode &root,
               function_ref<bool(const SyntaxNode &)> isOpaque) {
  auto isUnknown = [](const SyntaxNode &op) { return op.isUnknown; };
  ScopeReader(*this, isOpaque ? isOpaque : isUnknown).read(root);
}

TextRange LocalName::visibleRange() const {
  bool isInHead = role == Argument && node->kind != SyntaxNode::Label;
  return {isInHead ? scope.begin : node->range.end, scope.end};
}

const LocalName *Scopes::nameAt(size_t offset) const {
  auto next = llvm::partition_point(
      all, [&](const LocalName &name) { return name.token.begin <= offset; });
  return next != all.begin() && offset <= next[-1].token.end() ? &next[-1]
                                                               : nullptr;
}

} // namespace mlir::assist
