#include "transforms/checking/Cutout.h"
#include <map>

namespace mlir::assist {
namespace {

/// Stands for the body of a function that is only called.
constexpr char kNoBody[] = " ub.unreachable ";

class Cutter {
public:
  Cutter(const SourceText &source, const SyntaxChunk &chunk)
      : source(source), text(source.text()), chunk(chunk) {}

  void keep(TextRange range, bool isOwn, std::string suffix = "");
  void keepAliasesOf(TextRange range);
  void keepHead(const SyntaxNode &op, bool isAround);
  /// Returns whether it has left one out.
  bool keepOpsAround(const SyntaxNode &node);
  /// The ops that define what the known ops in `root` refer to.
  std::vector<const SyntaxNode *> definersFor(const SyntaxNode &root) const;
  void keepDeclaration(const SyntaxNode &definer);
  Cutout finish() const;

  /// The rest of a chunk has all of them already.
  bool keepsAliases = true;
  /// What has been kept, and may refer to symbols that have not.
  SmallVector<const SyntaxNode *> unfollowed;

private:
  struct Piece {
    size_t end;
    bool isOwn;
    std::string suffix;
  };

  bool isUnknown(const SyntaxNode &op) const {
    StringRef dialect = dialectOf(text, op.name());
    return op.isUnknown || (!dialect.empty() && !source.knows(dialect));
  }

  const SourceText &source;
  StringRef text;
  const SyntaxChunk &chunk;
  /// By where they begin.
  std::map<size_t, Piece> pieces;
};

void Cutter::keep(TextRange range, bool isOwn, std::string suffix) {
  pieces[range.begin] = {range.end, isOwn, std::move(suffix)};
}

void Cutter::keepAliasesOf(TextRange range) {
  SmallVector<TextRange> todo = {range};
  while (!todo.empty() && keepsAliases && !chunk.aliases.empty()) {
    range = todo.pop_back_val();
    StringRef upToEnd = text.take_front(range.end);
    for (Token token = lexAt(upToEnd, range.begin); token;
         token = lexAt(upToEnd, token.end())) {
      const SyntaxNode *alias =
          token.kind == Token::Alias ? chunk.aliasNamed(token.text) : nullptr;
      if (!alias || pieces.contains(alias->range.begin))
        continue;
      keep(alias->range, /*isOwn=*/false);
      todo.push_back(alias->range);
      if (alias->text().contains('@'))
        unfollowed.push_back(alias);
    }
  }
}

void Cutter::keepHead(const SyntaxNode &op, bool isAround) {
  size_t done = op.range.begin;
  auto keepUpTo = [&](size_t end, std::string suffix) {
    keep({done, end}, /*isOwn=*/false, std::move(suffix));
    keepAliasesOf({done, end});
  };
  for (const SyntaxRegion &region : op.regions()) {
    const SyntaxNode *first =
        region.children.empty() ? nullptr : region.children[0].get();
    bool isStub = first && !isAround && !op.isModule;
    // A label has the arguments.
    keepUpTo(isStub && first->kind == SyntaxNode::Label
                 ? first->range.end
                 : region.range.begin + 1,
             isStub ? kNoBody : "");
    done = region.innerEnd;
  }
  if (op.regions().empty() || op.regions().back().isClosed())
    return keepUpTo(op.range.end, "");
  // Several regions may be open at the same offset.
  Piece &end = pieces.try_emplace(done, Piece{done, false, ""}).first->second;
  end.suffix += op.name().kind == Token::String ? "}) : () -> ()" : "}";
}

bool Cutter::keepOpsAround(const SyntaxNode &node) {
  bool lacksOne = false;
  for (const SyntaxNode *op = node.parent; op->parent; op = op->parent) {
    if (isUnknown(*op) || op->kind != SyntaxNode::Op || !op->results().empty())
      lacksOne = true;
    else if (auto kept = pieces.find(op->range.begin); kept == pieces.end())
      keepHead(*op, /*isAround=*/true);
    else if (kept->second.suffix == kNoBody)
      kept->second.suffix.clear();
  }
  return lacksOne;
}

std::vector<const SyntaxNode *>
Cutter::definersFor(const SyntaxNode &root) const {
  std::vector<const SyntaxNode *> definers;
  if (root.isFunction && !mayNameOtherSymbols(root))
    return definers;
  for (const SymbolName &name :
       source.symbolsAt(root.range.begin).namesIn(root))
    if (name.definer && !name.isDefinition && !isUnknown(*name.node))
      definers.push_back(name.definer);
  return definers;
}

void Cutter::keepDeclaration(const SyntaxNode &definer) {
  if (pieces.contains(definer.range.begin))
    return;
  // Its own text may use values, and says nothing that MLIR could check.
  if (isUnknown(definer) || !definer.results().empty()) {
    Token name = definer.symbol();
    keep(
        {definer.range.begin, definer.range.begin}, /*isOwn=*/false,
        ("_.global " + Twine(name.kind == Token::String ? "@" : "") + name.text)
            .str());
  } else if (isNeededWhole(definer) || definer.regions().empty()) {
    keep(definer.range, /*isOwn=*/false);
    keepAliasesOf(definer.range);
    unfollowed.push_back(&definer);
  } else {
    keepHead(definer, /*isAround=*/false);
  }
}

Cutout Cutter::finish() const {
  Cutout cutout;
  std::vector<TextEdit> edits;
  std::string between;
  size_t done = 0;
  auto &borrowed = cutout.inspection.borrowed;
  for (const auto &[begin, piece] : pieces) {
    cutout.text += between;
    edits.push_back({{done, begin}, between});
    size_t start = cutout.text.size();
    cutout.text += text.slice(begin, piece.end);
    between = piece.suffix + "\n";
    if (!piece.isOwn)
      borrowed.push_back({start, cutout.text.size() + between.size()});
    done = piece.end;
  }
  cutout.text += between;
  edits.push_back({{done, text.size() + 1}, between});
  cutout.map = OffsetMap(edits);
  return cutout;
}

} // namespace

bool isNeededWhole(const SyntaxNode &definer) {
  return definer.opName() == "llvm.mlir.alias" ||
         (definer.isFunction && definer.text().contains("llvm.blocktag"));
}

bool Cutout::owns(size_t offset) const {
  return llvm::none_of(inspection.borrowed,
                       [&](TextRange range) { return range.contains(offset); });
}

Cutout Cutout::ofFunction(const SourceText &source,
                          const SyntaxNode &function) {
  Cutter cutter(source, *source.tree().placeAt(function.range.begin).chunk);
  cutter.keep(function.range, /*isOwn=*/true);
  cutter.keepAliasesOf(function.range);
  bool lacksParent = cutter.keepOpsAround(function);
  cutter.unfollowed.push_back(&function);
  while (!cutter.unfollowed.empty()) {
    for (const SyntaxNode *definer :
         cutter.definersFor(*cutter.unfollowed.pop_back_val())) {
      // What the function itself holds is there already.
      if (function.range.contains(definer->range.begin))
        continue;
      cutter.keepDeclaration(*definer);
      cutter.keepOpsAround(*definer);
    }
  }
  Cutout cutout = cutter.finish();
  cutout.inspection.root = cutout.fromDocument(function.range.begin);
  cutout.lacksParent = lacksParent;
  return cutout;
}

Cutout Cutout::ofRest(const SourceText &source, const SyntaxChunk &chunk,
                      const DenseSet<const SyntaxNode *> &attached) {
  Cutter cutter(source, chunk);
  StringRef text = source.text();
  DenseSet<const SyntaxNode *> needed;
  chunk.walkOutline([&](const SyntaxNode &node) {
    auto isSymbol = [](Token token) { return token.kind == Token::Symbol; };
    if (node.isFunction ? attached.contains(&node)
                        : !node.isModule && !node.isUnknown &&
                              llvm::any_of(node.head(), isSymbol))
      needed.insert_range(cutter.definersFor(node));
  });

  size_t done = chunk.range.begin;
  auto keepUpTo = [&](size_t end, const char *suffix) {
    if (lexCodeAt(text.take_front(end), done))
      cutter.keep({done, end}, /*isOwn=*/true, suffix);
  };
  for (const SyntaxNode *function : chunk.functions) {
    if (attached.contains(function))
      continue;
    // Only a module's own syntax gives an empty region a block.
    const SyntaxNode &parent = *function->parent;
    bool opensBlock =
        (parent.name().kind == Token::String ||
         (parent.parent && !parent.isModule && !parent.isUnknown &&
          parent.symbol())) &&
        llvm::any_of(parent.regions(), [&](const SyntaxRegion &region) {
          return !region.children.empty() &&
                 region.children[0].get() == function;
        });
    keepUpTo(function->range.begin, opensBlock ? "^entry:" : "");
    done = function->range.end;
  }
  keepUpTo(chunk.range.end, "");
  cutter.keepsAliases = false;
  for (const SyntaxNode *definer : needed)
    if (definer->isFunction && !attached.contains(definer))
      cutter.keepDeclaration(*definer);
  return cutter.finish();
}

DenseSet<const SyntaxNode *> attachedFunctions(const SourceText &source,
                                               const SyntaxChunk &chunk) {
  DenseSet<const SyntaxNode *> attached;
  if (!chunk.hasLooseCode || chunk.functions.empty())
    return attached;
  for (const LocalName &name : source.scopesAt(chunk.range.begin).names()) {
    if (name.role != LocalName::Use || !name.definition)
      continue;
    const SyntaxNode *function =
        source.tree().placeAt(name.token.begin).function;
    if (function && function->range.contains(name.token.begin) &&
        !function->range.contains(*name.definition))
      attached.insert(function);
  }
  return attached;
}

} // namespace mlir::assist
