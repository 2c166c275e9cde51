#include "server/cli/PrintDiagnostic.h"
#include "transforms/syntax/Lexer.h"

using llvm::SourceMgr;

namespace mlir::assist {

void printDiagnostic(const SourceFile &file, Range range,
                     SourceMgr::DiagKind kind, const std::string &message,
                     llvm::raw_ostream &os) {
  // A constant may fill megabytes of one line.
  constexpr size_t kLongestLine = 1000;
  llvm::StringRef line = file.line(range.start.line);
  size_t mark = line.consume_front(kByteOrderMark) ? kByteOrderMark.size() : 0;
  auto columnOf = [&](Position position) -> unsigned {
    return position.line == range.start.line
               ? position.character - std::min(mark, position.character)
               : line.size();
  };
  std::pair columns(columnOf(range.start), columnOf(range.end));
  SourceMgr none;
  llvm::SMDiagnostic diagnostic(none, {}, file.path, int(range.start.line) + 1,
                                int(columns.first), kind, message, line,
                                {columns});
  if (line.size() <= kLongestLine)
    return diagnostic.print(nullptr, os);
  std::string text;
  llvm::raw_string_ostream stream(text);
  diagnostic.print(nullptr, stream);
  os << llvm::StringRef(text).split('\n').first << '\n';
}

} // namespace mlir::assist
