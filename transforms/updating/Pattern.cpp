#include "transforms/updating/Pattern.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Regex.h"

namespace mlir::assist {

/// Whether the first character of `rest` would complete something that a reader
/// of the test acts on.
static bool completesMarker(StringRef before, StringRef rest,
                            const Prefixes &prefixes) {
  switch (rest.front()) {
  case ':': {
    StringRef head = before;
    head.consume_back("{LITERAL}");
    size_t size =
        llvm::find_if_not(llvm::reverse(head), isPrefixChar) - head.rbegin();
    return isKeyword(before.substr(head.size() - size), prefixes);
  }
  case '.':
    return before.ends_with("END");
  case '-':
    return before.ends_with("expected") ||
           (before.ends_with("// ") && rest.starts_with("---"));
  default:
    return false;
  }
}

/// 0 for a control character, or a byte that is not UTF-8.
static size_t printableSize(StringRef text) {
  if (llvm::isASCII(text.front()))
    return llvm::isPrint(text.front()) || text.front() == '\t';
  return llvm::getUTF8SequenceSize(text.bytes_begin(), text.bytes_end());
}

void Pattern::addText(StringRef text) {
  while (!text.empty()) {
    size_t size = printableSize(text);
    if (text.starts_with("[[") || text.starts_with("{{")) {
      size = text.size() - text.ltrim(text.front()).size();
      addRegex(llvm::Regex::escape(text.take_front(size)));
    } else if (size == 0) {
      size = 1;
      addRegex(".");
    } else if (completesMarker(written, text, prefixes)) {
      addRegex(llvm::Regex::escape(text.take_front()));
    } else {
      written += text.take_front(size);
    }
    text = text.drop_front(size);
  }
}

void Pattern::addRegex(StringRef regex) {
  // FileCheck would open the regex at the first two of three braces.
  if (StringRef(written).ends_with("{"))
    written += "{\\{";
  else
    written += "{{";
  written += (regex + "}}").str();
}

void Pattern::addVariable(StringRef name, StringRef regex) {
  written += ("[[" + name + (regex.empty() ? "" : ":") + regex + "]]").str();
}

SmallVector<TextRange, 1> unstablePartsOf(StringRef line, StringRef source) {
  static const llvm::Regex kUnstable(
      R"(("[^"]*"):[0-9]+:[0-9]+( to [0-9]*:[0-9]+)?)"
      R"(|((/[^":]*|[^ "(:]*)\.mlir|<stdin>):[0-9]+(:[0-9]+)?)"
      R"(|base@ = (0x[0-9a-f]+))");
  SmallVector<TextRange, 1> parts;
  if (llvm::none_of(ArrayRef<StringRef>{"\":", ".mlir:", "<stdin>:", "base@"},
                    [&](StringRef sign) { return line.contains(sign); }))
    return parts;
  SmallVector<StringRef> groups;
  for (StringRef rest = line; kUnstable.match(rest, &groups);
       rest = line.substr(groups[0].end() - line.begin())) {
    StringRef file = groups[1], address = groups.back();
    StringRef part = address.empty() ? groups[0] : address;
    // A location that the test spells out stays the same.
    if (file.empty() || !source.contains(file))
      parts.push_back({size_t(part.begin() - line.begin()),
                       size_t(part.end() - line.begin())});
  }
  return parts;
}

} // namespace mlir::assist
