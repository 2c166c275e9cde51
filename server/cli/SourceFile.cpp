#include "server/cli/SourceFile.h"
#include "server/cli/ReplaceFile.h"
#include "server/protocol/Limits.h"
#include "server/protocol/Uri.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace mlir::assist {

FileArgument FileArgument::parse(StringRef argument) {
  FileArgument result;
  size_t number = 0;
  while (!result.column &&
         !argument.rsplit(':').second.getAsInteger(10, number)) {
    result.column = std::exchange(result.line, number);
    argument = argument.rsplit(':').first;
  }
  result.path = argument;
  return result;
}

Expected<SourceFile> SourceFile::read(StringRef path) {
  auto cannotRead = [&](const std::string &why) {
    return badRequest("cannot read {0}: {1}", path, why);
  };
  llvm::SmallString<128> realPath;
  if (std::error_code code = fs::real_path(path, realPath))
    return cannotRead(code.message());
  if (!fs::is_regular_file(realPath))
    return cannotRead("not a regular file");
  if (uint64_t size = 0;
      !fs::file_size(realPath, size) && size > kDefaultMaxFileBytes)
    return refuse("{0} has {1} bytes, more than the limit of {2}", path, size,
                  kDefaultMaxFileBytes);
  // Not mapped, since the file may change under us.
  auto buffer = llvm::MemoryBuffer::getFileAsStream(realPath);
  if (!buffer)
    return cannotRead(buffer.getError().message());

  SourceFile file;
  file.path = path;
  file.realPath = realPath.str();
  file.uri = fileUri(realPath);
  return of(std::move(file), (*buffer)->getBuffer());
}

Expected<SourceFile> SourceFile::readOrStdin(StringRef path) {
  if (path != "-")
    return read(path);
  auto buffer = llvm::MemoryBuffer::getSTDIN();
  if (!buffer)
    return badRequest("cannot read stdin: {0}", buffer.getError().message());
  SourceFile file;
  file.path = "<stdin>";
  file.uri = "untitled:stdin";
  return of(std::move(file), (*buffer)->getBuffer());
}

Expected<SourceFile> SourceFile::of(SourceFile file, StringRef text) {
  const std::string &path = file.path;
  file.text = text;
  file.lines = LineIndex(file.text);
  if (text.starts_with("ML\xEFR"))
    return badRequest("cannot read {0}: this is MLIR bytecode; convert it to "
                      "text with mlir-opt",
                      path);
  if (size_t offset = 0; !llvm::json::isUTF8(file.text, &offset)) {
    Position bad = file.positions().toPosition(offset);
    return badRequest("{0}:{1}:{2}: not valid UTF-8", path, bad.line + 1,
                      bad.character + 1);
  }
  return file;
}

StringRef SourceFile::line(size_t index) const {
  size_t start = lines.startOf(std::min(index, lines.size() - 1));
  return StringRef(text).slice(start, lineEnd(text, start));
}

Expected<Position> SourceFile::locate(size_t line,
                                      std::optional<size_t> column) const {
  if (line == 0 || column == 0u)
    return badRequest("lines and columns count from 1");
  size_t lineCount =
      lines.size() - (lines.startOf(lines.size() - 1) == text.size());
  if (line > lineCount)
    return badRequest("{0} has no line {1}: it has {2}", path, line, lineCount);
  size_t start = lines.startOf(line - 1), length = lineEnd(text, start) - start;
  if (column > length + 1)
    return badRequest("{0}:{1} has no column {2}: it has {3}", path, line,
                      *column, length);
  return Position{line - 1,
                  column ? *column - 1 : indentAt(text, start).size()};
}

std::string SourceFile::edited(const WorkspaceEdit &edit) const {
  return edited(edit.changes->at(uri));
}

std::string SourceFile::edited(llvm::ArrayRef<RangeEdit> changes) const {
  std::vector<TextEdit> edits;
  for (const auto &[range, newText] : changes)
    edits.push_back({positions().toOffsets(range), newText});
  return applyEdits(text, edits);
}

Error SourceFile::replaceWith(StringRef newText) const {
  if (Error error = replaceFile(realPath, text, newText))
    return badRequest("cannot write {0}: {1}", path,
                      toString(std::move(error)));
  return Error::success();
}

} // namespace mlir::assist
