#include "transforms/writeback/Expectations.h"
#include "transforms/support/Failure.h"
#include "transforms/support/LineIndex.h"
#include "transforms/support/OffsetMap.h"
#include <set>

namespace mlir::assist {

static size_t indentEnd(StringRef text, size_t offset) {
  return lineStart(text, offset) + indentAt(text, offset).size();
}

// Comments with the same text can stand in for one another.
std::vector<Miss> findMisses(StringRef text, ArrayRef<Aim> aims) {
  std::map<StringRef, std::multiset<size_t>> unmet;
  for (Aim aim : aims)
    unmet[aim.comment].insert(indentEnd(text, aim.target));
  std::vector<Expectation> astray = expectationsIn(text);
  llvm::erase_if(astray, [&](const Expectation &it) {
    return it.target && unmet[it.comment.in(text)].extract(*it.target);
  });
  std::vector<Miss> misses;
  for (const Expectation &it : astray)
    if (auto &targets = unmet[it.comment.in(text)]; !targets.empty())
      misses.push_back({it, targets.extract(targets.begin()).value()});
  return misses;
}

/// Reads the renumbered text back, ignoring how each target is spelt.
static llvm::Error checkTargets(StringRef before,
                                ArrayRef<Expectation> expectations,
                                ArrayRef<Aim> aims, StringRef after,
                                ArrayRef<TextEdit> renumberings) {
  auto wording = [](StringRef text, const Expectation &it) {
    return (text.slice(it.comment.begin, it.designator.begin) +
            text.slice(it.designator.end, it.comment.end))
        .str();
  };
  std::string text = applyEdits(after, renumberings);
  std::multiset<std::pair<std::string, std::optional<size_t>>> found;
  for (const Expectation &it : expectationsIn(text))
    found.emplace(wording(text, it), it.target);
  OffsetMap map(renumberings);
  for (const Expectation &it : expectations)
    if (it.target &&
        !found.extract(
            {wording(before, it),
             indentEnd(text, map.forward(aims.consume_front().target))}))
      return internalError("the edit would point {0} at another line",
                           it.comment.in(before));
  return llvm::Error::success();
}

llvm::Expected<std::vector<TextEdit>>
renumberExpectations(StringRef before, ArrayRef<Expectation> expectations,
                     ArrayRef<TextEdit> edits, const MovedTargets &moved,
                     StringRef after) {
  std::vector<TextEdit> renumberings;
  if (expectations.empty())
    return renumberings;
  OffsetMap map(edits);
  std::vector<Aim> aims;
  for (const Expectation &it : expectations)
    if (it.target)
      aims.push_back({it.comment.in(before), moved.contains(*it.target)
                                                 ? moved.at(*it.target)
                                                 : map.forward(*it.target)});
  LineIndex lines(after);
  for (const auto &[expectation, target] : findMisses(after, aims)) {
    ptrdiff_t distance =
        lines.lineAt(target) - lines.lineAt(expectation.comment.begin);
    renumberings.push_back(
        {expectation.designator,
         (distance < 0 ? "@" : "@+") + std::to_string(distance)});
  }
  if (llvm::Error error =
          checkTargets(before, expectations, aims, after, renumberings))
    return error;
  return renumberings;
}

} // namespace mlir::assist
