// A file named on the command line.

#ifndef MLIR_ASSIST_SERVER_CLI_SOURCEFILE_H
#define MLIR_ASSIST_SERVER_CLI_SOURCEFILE_H

#include "server/protocol/Types.h"

namespace mlir::assist {

/// FILE[:LINE[:COL]]. Both count from 1, and columns count bytes, as in MLIR's
/// own messages.
struct FileArgument {
  static FileArgument parse(llvm::StringRef argument);

  std::string path;
  std::optional<size_t> line, column;
};

class SourceFile {
public:
  /// Fails unless `path` is a regular file that holds UTF-8 text.
  static llvm::Expected<SourceFile> read(llvm::StringRef path);
  /// The same, but `-` is stdin.
  static llvm::Expected<SourceFile> readOrStdin(llvm::StringRef path);

  /// Counts from 0, and leaves out the line break.
  llvm::StringRef line(size_t index) const;
  /// Fails unless the position is in the text. It counts UTF-8 bytes.
  llvm::Expected<Position> locate(size_t line,
                                  std::optional<size_t> column) const;

  /// The text after an edit with `changes`.
  std::string edited(const WorkspaceEdit &edit) const;
  std::string edited(llvm::ArrayRef<RangeEdit> changes) const;

  /// As `replaceFile` does, through symbolic links.
  llvm::Error replaceWith(llvm::StringRef newText) const;

  /// As the user wrote it.
  std::string path;
  std::string uri;
  std::string text;

private:
  static llvm::Expected<SourceFile> of(SourceFile file, llvm::StringRef text);
  PositionMap positions() const { return {text, lines, Encoding::Utf8}; }

  std::string realPath;
  LineIndex lines;
};

} // namespace mlir::assist

#endif
