#include "transforms/tracing/Aliases.h"

namespace mlir::assist {

void appendRespelled(StringRef text, const AliasSpellings &spellings,
                     std::string &out) {
  size_t done = 0;
  for (size_t at = 0; !spellings.empty() && at < text.size(); ++at) {
    if (text[at] != '#' && text[at] != '!' && text[at] != '"')
      continue;
    Token token = lexAt(text, at);
    if (auto found = spellings.find(token.text); found != spellings.end()) {
      out += text.slice(done, at);
      out += found->second;
      done = token.end();
    }
    at = token.end() - 1;
  }
  out += text.substr(done);
}

// An alias is defined before the aliases that use it.
AliasSpellings
expandAliases(ArrayRef<std::pair<StringRef, StringRef>> definitions) {
  constexpr size_t kLongest = 64 << 10;
  AliasSpellings expanded;
  for (auto [name, value] : definitions) {
    // `loc(#loc1)` stands for `loc("a":1:2)`, not for `loc(loc("a":1:2))`.
    if (value.starts_with("loc(") && value.consume_back(")"))
      value.consume_front("loc(");
    std::string text;
    appendRespelled(value, expanded, text);
    if (text.size() <= kLongest)
      expanded.try_emplace(name, std::move(text));
  }
  return expanded;
}

} // namespace mlir::assist
