#include "server/protocol/Markdown.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace mlir::assist {

static bool isMarkup(StringRef before, StringRef rest) {
  char c = rest.front();
  // A heading, a list, a rule or a table.
  if (before.ltrim(" \t0123456789").empty() && StringRef("#-+=.):").contains(c))
    return true;
  // Bare addresses become links.
  return StringRef("\\`*_[]<>&~|").contains(c) || rest.starts_with("://") ||
         (c == '.' && before.ends_with_insensitive("www")) ||
         (c == '@' && !before.empty() && !before.ends_with(' ') &&
          !before.ends_with('('));
}

static char onOneLine(char c) { return c == '\n' || c == '\r' ? ' ' : c; }

std::string escapeMarkdown(StringRef text) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (isMarkup(text.take_front(at), text.drop_front(at)))
      result += '\\';
    result += onOneLine(text[at]);
  }
  return result;
}

/// `fence`, made longer than any run of backticks in `code`.
static std::string fenceFor(StringRef code, std::string fence) {
  while (code.contains(fence))
    fence += fence;
  return fence;
}

std::string codeSpan(StringRef code) {
  std::string fence = fenceFor(code, "`"), line = code.str();
  llvm::transform(line, line.begin(), onOneLine);
  return code.contains('`') ? fence + " " + line + " " + fence
                            : fence + line + fence;
}

std::string codeBlock(StringRef language, StringRef code) {
  std::string fence = fenceFor(code, "```");
  return (fence + language + "\n" + code + "\n" + fence).str();
}

} // namespace mlir::assist
