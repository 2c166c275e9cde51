#include "transforms/updating/Check.h"
#include "transforms/support/LineDiff.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlir::assist {

std::vector<std::pair<size_t, size_t>>
commonItems(ArrayRef<std::string> first, ArrayRef<std::string> second) {
  std::vector<LineHunk> hunks =
      diffLines(llvm::to_vector_of<StringRef>(first),
                llvm::to_vector_of<StringRef>(second));
  hunks.push_back({first.size(), first.size(), second.size(), second.size()});
  std::vector<std::pair<size_t, size_t>> pairs;
  size_t i = 0, j = 0;
  for (LineHunk hunk : hunks) {
    while (i < hunk.oldBegin)
      pairs.emplace_back(i++, j++);
    i = hunk.oldEnd, j = hunk.newEnd;
  }
  return pairs;
}

static void addLabelledOps(const SyntaxNode &node,
                           std::vector<const SyntaxNode *> &found) {
  if (node.isFunction)
    return found.push_back(&node);
  size_t before = found.size();
  for (const SyntaxRegion &region : node.regions())
    for (const SyntaxNode &child : region.nodes())
      addLabelledOps(child, found);
  if (found.size() == before && !node.isModule && !node.regions().empty() &&
      node.results().empty() && node.symbol())
    found.push_back(&node);
}

std::vector<const SyntaxNode *> labelledOpsIn(const SyntaxNode &root) {
  std::vector<const SyntaxNode *> found;
  addLabelledOps(root, found);
  return found;
}

StringRef leadOf(StringRef line) {
  static const llvm::Regex kOp(
      R"(^((%|\[\[|\{\{)[^=]*= *)?"?([a-zA-Z_][a-zA-Z0-9_.]*))");
  SmallVector<StringRef> groups;
  return kOp.match(line.take_front(256), &groups) ? groups.back()
                                                  : line.take_front();
}

std::string withoutBlanks(StringRef text) {
  std::string rest = text.str();
  llvm::erase_if(rest, llvm::isSpace);
  return rest;
}

} // namespace mlir::assist
