#include "transforms/lit/Script.h"
#include "transforms/support/LineIndex.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Regex.h"

namespace mlir::assist {

static std::string withLineNumbers(StringRef piece, size_t line) {
  static const llvm::Regex pattern(R"(%\(line( *([-+]) *([0-9]{1,9}))?\))");
  std::string result;
  for (SmallVector<StringRef> parts;
       piece.contains("%(line") && pattern.match(piece, &parts);) {
    int64_t distance = parts[3].empty() ? 0 : std::stol(parts[3].str());
    result.append(piece.begin(), parts[0].begin());
    result += std::to_string(int64_t(line) +
                             (parts[2] == "-" ? -distance : distance));
    piece = piece.drop_front(parts[0].end() - piece.begin());
  }
  return result + piece.str();
}

std::vector<LitDirective> litDirectivesIn(StringRef text) {
  // In the order of the kinds.
  static constexpr StringRef kKeywords[] = {
      "RUN:",         "DEFINE:", "REDEFINE:",      "REQUIRES:",
      "UNSUPPORTED:", "XFAIL:",  "ALLOW_RETRIES:", "END."};
  std::vector<LitDirective> directives;
  std::optional<LineIndex> lines;
  // One search for each keyword is many times faster than one for each line.
  size_t next[std::size(kKeywords)];
  for (auto [at, keyword] : llvm::zip(next, kKeywords))
    at = text.find(keyword);
  for (size_t *first; *(first = llvm::min_element(next)) != StringRef::npos;) {
    auto kind = LitDirective::Kind(first - next);
    TextRange piece{*first, lineEnd(text, *first)};
    for (auto [at, keyword] : llvm::zip(next, kKeywords))
      if (at < piece.end)
        at = text.find(keyword, piece.end);
    if (!lines)
      lines.emplace(text);
    size_t line = lines->lineAt(piece.begin) + 1;
    std::string value = withLineNumbers(
        piece.in(text).drop_front(kKeywords[kind].size()).rtrim(), line);
    if (kind == LitDirective::End && !value.empty())
      continue;
    if (directives.empty() || directives.back().kind != kind ||
        !directives.back().value.ends_with('\\')) {
      directives.push_back({kind, value, line, {piece}});
    } else {
      LitDirective &open = directives.back();
      open.value.pop_back();
      open.value =
          kind == LitDirective::Run
              ? open.value + value
              : (StringRef(open.value).rtrim() + " " + StringRef(value).ltrim())
                    .str();
      open.pieces.push_back(piece);
    }
    if (kind == LitDirective::End)
      break;
  }
  return directives;
}

} // namespace mlir::assist
