#include "transforms/writeback/Expectations.h"
#include "transforms/support/Failure.h"
#include "transforms/support/LineIndex.h"
#include "transforms/support/OffsetMap.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/Support/Regex.h"
#include <set>

namespace mlir::assist {

static size_t indentEnd(StringRef text, size_t offset) {
  return lineStart(text, offset) + indentAt(text, offset).size();
}

/// By line, and without their targets.
static std::map<ptrdiff_t, Expectation> scan(StringRef text,
                                             const LineIndex &lines) {
  static const llvm::Regex syntax(
      "(expected-(error|note|remark|warning)(-re)?) *"
      "(@([+-][0-9]+|above|below|unknown))? *[{][{].*[}][}]$");
  std::map<ptrdiff_t, Expectation> found;
  auto rangeOf = [&](StringRef part) {
    return TextRange{size_t(part.begin() - text.begin()),
                     size_t(part.end() - text.begin())};
  };
  for (size_t at = 0; (at = text.find("expected-", at)) != StringRef::npos;) {
    ptrdiff_t line = lines.lineAt(at);
    at = lineEnd(text, at);
    SmallVector<StringRef, 6> parts;
    for (StringRef comment : commentsIn(text.slice(lines.startOf(line), at)))
      if (syntax.match(comment.rtrim(), &parts))
        found[line] = {
            rangeOf(comment),
            rangeOf(parts[4].empty() ? parts[1].take_back(0) : parts[4]),
            std::nullopt};
  }
  return found;
}

/// Each edit asks this of the whole file, and a search for one rare character
/// is many times faster than one for a word.
static bool mayHaveExpectations(StringRef text) {
  for (size_t at = 0; (at = text.find('-', at)) != StringRef::npos; ++at)
    if (text.take_front(at).ends_with("expected"))
      return true;
  return false;
}

std::vector<Expectation> expectationsIn(StringRef text) {
  if (!mayHaveExpectations(text))
    return {};
  LineIndex lines(text);
  std::map<ptrdiff_t, Expectation> byLine = scan(text, lines);
  std::vector<Expectation> expectations;
  // `@above` and `@below` pass over every line that has an expectation.
  ptrdiff_t above = -1, below = -1;
  for (auto [line, expectation] : byLine) {
    if (line > below)
      for (above = line - 1, below = line; byLine.contains(below);)
        ++below;
    StringRef designator = expectation.designator.in(text);
    ptrdiff_t target = designator.empty()       ? line
                       : designator == "@above" ? above
                       : designator == "@below" ? below
                                                : -1;
    if (int distance = 0; !designator.ltrim("@+").getAsInteger(10, distance))
      target = line + distance;
    if (target >= 0 && target < std::ssize(lines))
      expectation.target = indentEnd(text, lines.startOf(target));
    expectations.push_back(expectation);
  }
  return expectations;
}

bool Expectation::expectsError(StringRef text, StringRef message) const {
  StringRef kind = text.slice(comment.begin, designator.begin).rtrim();
  StringRef wanted =
      text.slice(designator.end, comment.end).trim().drop_front(2).drop_back(2);
  if (kind.ends_with("expected-error"))
    return message.contains(wanted);
  std::string pattern;
  while (!wanted.empty()) {
    auto [literal, rest] = wanted.split("{{");
    auto [part, after] = rest.split("}}");
    pattern += llvm::Regex::escape(literal) +
               (part.empty() ? "" : "(" + part.str() + ")");
    wanted = after;
  }
  return kind.ends_with("expected-error-re") &&
         llvm::Regex(pattern).match(message);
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
