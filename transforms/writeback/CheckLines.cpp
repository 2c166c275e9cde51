#include "transforms/writeback/CheckLines.h"
#include "transforms/support/LineDiff.h"
#include "transforms/syntax/Directives.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {
namespace {

/// Looks only at the lines from the first that differs to the last. This mostly
/// spares the search for prefixes, which reads the document.
bool mayDifferInDirectives(StringRef before, StringRef after) {
  TextRange changed = changedRange(before, after);
  size_t head = lineStart(before, changed.begin),
         tail = before.size() - lineEnd(before, changed.end);
  auto tagged = [&](StringRef text) {
    return llvm::filter_to_vector(
        commentsIn(text.drop_back(tail).drop_front(head)),
        [](StringRef comment) { return comment.contains(':'); });
  };
  return tagged(before) != tagged(after);
}

/// The directives before and after. Both are empty if their order is kept.
struct Disorder {
  Disorder(const Unit &unit, StringRef text) {
    if (!mayDifferInDirectives(unit.text(), text))
      return;
    before = commentsIn(unit.text());
    after = commentsIn(text);
    // Prose that is mistaken for a directive only stays behind.
    llvm::StringSet<> prefixes(
        llvm::from_range, likelyPrefixes(unit.document(), unit.text()).checks);
    auto isProse = [&](StringRef comment) {
      return llvm::none_of(tagsIn(comment), [&](Tag tag) {
        return prefixes.contains(tag.prefix);
      });
    };
    llvm::erase_if(before, isProse);
    llvm::erase_if(after, isProse);
    if (before == after)
      before.clear(), after.clear();
  }
  explicit operator bool() const { return !before.empty() || !after.empty(); }

  SmallVector<StringRef> before, after;
};

/// An offset in the unit's text, and where the same thing is in the new one.
using Landmark = std::pair<size_t, size_t>;

/// The starts and closing braces of the ops that have kept their order.
std::vector<Landmark> fixedPoints(const Correspondence &matches,
                                  const LaidOut &laidOut) {
  std::vector<Landmark> points;
  for (auto [op, written] : llvm::zip(matches.ops(), laidOut.ops)) {
    const Correspondence::Match &match = matches.of(op);
    if (!match.inPlace || written.range.empty() ||
        !matches.unit().isWritten(*match.origin))
      continue;
    points.emplace_back(match.origin->range.begin, written.range.begin);
    StringRef text = written.range.in(laidOut.text);
    if (op->getNumRegions() > 0 &&
        text.substr(lineStart(text, text.size())).ltrim().starts_with('}'))
      points.emplace_back(match.origin->range.end - 1, written.range.end - 1);
  }
  points.emplace_back(matches.unit().text().size(), laidOut.text.size());
  llvm::sort(points);
  return longestIncreasing(points);
}

} // namespace

bool keepsCheckOrder(const Unit &unit, StringRef text) {
  return !Disorder(unit, text);
}

std::vector<CommentMove> restoreCheckOrder(const Correspondence &matches,
                                           const LaidOut &laidOut) {
  Disorder disorder(matches.unit(), laidOut.text);
  if (!disorder)
    return {};
  // Directives with the same text can stand in for one another.
  llvm::StringMap<SmallVector<size_t, 1>> places;
  for (StringRef comment : llvm::reverse(disorder.after))
    places[comment].push_back(comment.data() - laidOut.text.data());

  std::vector<Landmark> fixed = fixedPoints(matches, laidOut), all, unmoved;
  for (StringRef comment : disorder.before) {
    // The self-check reports the loss.
    if (places[comment].empty())
      return {};
    auto [was, now] =
        all.emplace_back(comment.data() - matches.unit().text().data(),
                         places[comment].pop_back_val());
    if (std::ranges::upper_bound(fixed, was, {}, &Landmark::first) ==
        std::ranges::upper_bound(fixed, now, {}, &Landmark::second))
      unmoved.push_back(all.back());
  }
  llvm::append_range(fixed, longestIncreasing(unmoved));
  llvm::sort(fixed);

  std::vector<CommentMove> moves;
  for (auto [comment, directive] : llvm::zip(disorder.before, all)) {
    auto [was, now] = directive;
    auto next = std::ranges::lower_bound(fixed, was, {}, &Landmark::first);
    if (next != fixed.end() && *next != directive)
      moves.push_back(
          {{now, now + comment.size()}, CommentMove::Above, next->second});
  }
  return moves;
}

} // namespace mlir::assist
