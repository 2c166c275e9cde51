#include "transforms/reducing/Reproducer.h"
#include "transforms/editing/Format.h"
#include "transforms/reducing/Slice.h"
#include "transforms/reducing/StandaloneFile.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

static const SyntaxNode *opOnLine(const SourceText &source, size_t offset) {
  StringRef text = source.text();
  Token first = lexAt(text, offset);
  if (!first || first.kind == Token::Comment ||
      first.begin > lineEnd(text, offset))
    first = lexAt(text, lineStart(text, offset));
  if (!first || first.begin > lineEnd(text, offset))
    return nullptr;
  const SyntaxNode *node = &source.tree().nodeAt(first.begin);
  if (first.kind == Token::Comment &&
      llvm::any_of(node->regions(), [&](const SyntaxRegion &region) {
        return region.range.contains(first.begin);
      }))
    return nullptr;
  if (node->kind == SyntaxNode::Label)
    node = node->parent;
  return node->kind == SyntaxNode::Op ? node : nullptr;
}

/// The function around `op`, or else the outermost op that is no module.
static const SyntaxNode &hostOf(const SyntaxNode &op) {
  const SyntaxNode *host = &op;
  for (const SyntaxNode *node = &op; node->parent; node = node->parent) {
    if (node->isFunction)
      return *node;
    if (!node->isModule)
      host = node;
  }
  return *host;
}

/// No verifier tells whether an unknown op needs the op around it.
static bool mayNeedParent(const SyntaxNode &op, const SyntaxNode &host) {
  if (!op.isUnknown || &op == &host)
    return false;
  bool mayBeTerminator =
      op.results().empty() &&
      llvm::any_of(op.parent->regions(), [&](const SyntaxRegion &region) {
        return !region.children.empty() && region.children.back().get() == &op;
      });
  return mayBeTerminator || (op.parent->isUnknown && !op.parent->isFunction);
}

/// `func.func` around a slice. It returns the results of the slice's root, so
/// that no pass takes them for dead.
static std::string functionAround(const SourceText &source, const Slice &slice,
                                  const SyntaxNode &root,
                                  const SyntaxNode &host,
                                  const ReproducerChecks &checks) {
  SmallVector<std::string> results, types;
  for (const SyntaxNode::Result &group : root.results()) {
    SmallVector<std::string> known = checks.typesOf(group.name.begin);
    for (auto [number, type] : llvm::enumerate(known)) {
      results.push_back(group.name.text.str() +
                        (known.size() > 1 ? "#" + llvm::utostr(number) : ""));
      types.push_back(type);
    }
  }
  Token symbol = host.isFunction ? host.symbol() : Token();
  StringRef newLine = lineBreakAt(source.text(), root.range.begin);
  std::string text, typeList = llvm::join(types, ", ");
  llvm::raw_string_ostream os(text);
  os << "func.func "
     << (symbol.kind == Token::Symbol ? symbol.text : "@reproducer") << '('
     << llvm::join(slice.arguments, ", ") << ')';
  if (types.size() == 1 && !typeList.starts_with('('))
    os << " -> " << typeList;
  else if (!types.empty())
    os << " -> (" << typeList << ')';
  os << " {" << newLine;
  for (const SyntaxNode *op : slice.ops)
    os << asLines(source.text(), op->range);
  os << "return";
  if (!results.empty())
    os << ' ' << llvm::join(results, ", ") << " : " << typeList;
  os << newLine << '}' << newLine;
  return text;
}

static std::string summarize(const SyntaxNode &op, const SyntaxNode &root,
                             const Slice &slice, StringRef error) {
  std::string summary = op.opName().str();
  if (&root != &op)
    summary += " in the whole " + root.opName().str() + " around it";
  if (slice.ops.size() > 1)
    summary += ", with " + counted(slice.ops.size() - 1, "producer");
  if (!error.empty())
    summary += "; this is not valid: " + error.split('\n').first.str();
  return summary;
}

llvm::Expected<Reproducer> extractReproducer(const SourceText &source,
                                             size_t offset, size_t depth,
                                             ReproducerChecks checks) {
  const SyntaxNode *op = opOnLine(source, offset);
  if (!op)
    return refuse("there is no op on line {0}", source.tree().lineAt(offset));
  const SyntaxNode &host = hostOf(*op);
  if (findTooDeepBracket(host.text()))
    return refuse("brackets nest more than {0} deep", kMaxBracketDepth);
  // The checks may ask `source` for other scopes.
  SyntaxTree::Place place = source.tree().placeAt(op->range.begin);
  Scopes scopes(host.isFunction && !place.chunk->hasLooseCode ? host
                                                              : *place.chunk);
  auto finish = [&](const StandaloneFile &file, std::string &error) {
    SourceText text([&](StringRef dialect) { return source.knows(dialect); },
                    file.text());
    error = checks.newErrorIn(text);
    return formatted(text);
  };

  std::string error;
  for (const SyntaxNode *root = op; root != host.parent; root = root->parent) {
    if (mayNeedParent(*root, host) || (root == &host && host.results().empty()))
      continue;
    std::optional<Slice> slice =
        sliceWithArguments(scopes, *root, depth, checks.typesOf);
    if (!slice)
      continue;
    StandaloneFile file(source, *place.chunk);
    file.addInPlaceOf(host, functionAround(source, *slice, *root, host, checks),
                      slice->ops);
    if (std::string text = finish(file, error); error.empty())
      return Reproducer{text, summarize(*op, *root, *slice, error)};
  }

  Slice slice = closedSlice(scopes, host);
  StandaloneFile file(source, *place.chunk);
  for (const SyntaxNode *needed : slice.ops)
    file.add(*needed);
  std::string text = finish(file, error);
  return Reproducer{text, summarize(*op, host, slice, error)};
}

} // namespace mlir::assist
