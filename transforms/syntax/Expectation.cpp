#include "transforms/syntax/Expectation.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlir::assist {

static constexpr StringRef kOpening = "expected-";

StringRef Expectation::severity(StringRef text) const {
  return tag.in(text).drop_front(kOpening.size()).split('-').first;
}

std::vector<TextRange> Expectation::regexes(StringRef text) const {
  std::vector<TextRange> found;
  StringRef upToEnd = text.take_front(isRegex(text) ? message.end : 0);
  for (size_t at = message.begin, end;
       (at = upToEnd.find("{{", at)) != StringRef::npos &&
       (end = upToEnd.find("}}", at)) != StringRef::npos;
       at = end + 2)
    found.push_back({at, end + 2});
  return found;
}

bool Expectation::matches(StringRef text, StringRef diagnostic) const {
  if (!isRegex(text))
    return diagnostic.contains(message.in(text));
  std::string pattern;
  size_t done = message.begin;
  for (TextRange regex : regexes(text)) {
    pattern += llvm::Regex::escape(text.slice(done, regex.begin)) + "(" +
               text.slice(regex.begin + 2, regex.end - 2).str() + ")";
    done = regex.end;
  }
  return llvm::Regex(pattern +
                     llvm::Regex::escape(text.slice(done, message.end)))
      .match(diagnostic);
}

static bool takeAnyOf(StringRef &rest, ArrayRef<StringRef> words) {
  return llvm::any_of(words,
                      [&](StringRef word) { return rest.consume_front(word); });
}

/// `rest` runs from just after `expected-` to the end of the line.
static std::optional<Expectation> read(StringRef text, StringRef rest) {
  auto here = [&]() -> size_t { return rest.data() - text.data(); };
  Expectation found;
  found.tag.begin = here() - kOpening.size();
  if (!takeAnyOf(rest, {"error", "warning", "remark", "note"}))
    return std::nullopt;
  rest.consume_front("-re");
  found.designator.begin = found.designator.end = found.tag.end = here();
  if ((rest = rest.ltrim(' ')).consume_front("@")) {
    found.designator.begin = here() - 1;
    if (unsigned distance = 0;
        takeAnyOf(rest, {"+", "-"})
            ? rest.consumeInteger(10, distance)
            : !takeAnyOf(rest, {"above", "below", "unknown"}))
      return std::nullopt;
    found.designator.end = here();
  }
  rest = rest.ltrim(' ').rtrim();
  if (!rest.consume_front("{{") || !rest.consume_back("}}"))
    return std::nullopt;
  found.message = {here(), here() + rest.size()};
  return found;
}

std::optional<Expectation> expectationOn(StringRef text, size_t lineBegin) {
  StringRef line = text.slice(lineBegin, lineEnd(text, lineBegin));
  if (!line.contains(kOpening))
    return std::nullopt;
  for (StringRef comment : commentsIn(line))
    for (StringRef rest = comment;
         !(rest = rest.split(kOpening).second).empty();)
      if (std::optional<Expectation> found = read(text, rest)) {
        found->comment = {size_t(comment.begin() - text.begin()),
                          size_t(comment.end() - text.begin())};
        return found;
      }
  return std::nullopt;
}

void findTargets(StringRef text, const LineIndex &lines,
                 MutableArrayRef<Expectation> expectations) {
  // `@above` and `@below` pass over every line that has an expectation.
  while (!expectations.empty()) {
    int64_t line = lines.lineAt(expectations[0].comment.begin);
    int64_t above = line - 1, below = line + 1;
    for (const Expectation &next : expectations.drop_front()) {
      if (below + 1 < std::ssize(lines) &&
          next.comment.begin >= lines.startOf(below + 1))
        break;
      ++below;
    }
    for (; line < below; ++line) {
      Expectation &expectation = expectations.consume_front();
      StringRef designator = expectation.designator.in(text);
      int64_t target = designator.empty()       ? line
                       : designator == "@above" ? above
                       : designator == "@below" ? below
                                                : -1;
      if (int distance = 0; !designator.ltrim("@+").getAsInteger(10, distance))
        target = line + distance;
      expectation.target.reset();
      if (target >= 0 && target < std::ssize(lines))
        expectation.target = lines.startOf(target) +
                             indentAt(text, lines.startOf(target)).size();
    }
  }
}

std::vector<Expectation> expectationsIn(StringRef text) {
  std::vector<Expectation> found;
  // Each edit asks this of the whole file, and a search for one rare character
  // is many times faster than one for a word.
  for (size_t at = 0; (at = text.find('-', at)) != StringRef::npos; ++at) {
    if (!text.take_front(at + 1).ends_with(kOpening))
      continue;
    if (auto expectation = expectationOn(text, lineStart(text, at)))
      found.push_back(*expectation);
    at = lineEnd(text, at);
  }
  if (!found.empty())
    findTargets(text, LineIndex(text), found);
  return found;
}

} // namespace mlir::assist
