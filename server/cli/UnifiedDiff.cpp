#include "server/cli/UnifiedDiff.h"
#include "transforms/support/LineDiff.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using llvm::ArrayRef;
using llvm::raw_ostream;
using llvm::StringRef;
namespace fs = std::filesystem;

namespace mlir::assist {

constexpr size_t kContextLines = 3;

/// git takes no absolute path, no "./" and no symbolic link.
static fs::path pathFrom(const fs::path &base, const std::string &path) {
  std::error_code code;
  return fs::relative(path, "." / base, code);
}

static std::string headerName(StringRef side, const fs::path &path) {
  std::string name = side.str() + path.string();
  if (name.find_first_of("\"\\\t\r\n") == std::string::npos)
    return StringRef(name).contains(' ') ? name + '\t' : name;
  std::string quoted;
  llvm::raw_string_ostream(quoted).write_escaped(name);
  return '"' + quoted + '"';
}

static void printLines(raw_ostream &os, char sign, ArrayRef<StringRef> lines,
                       size_t begin, size_t end) {
  auto color = sign == '+'   ? raw_ostream::GREEN
               : sign == '-' ? raw_ostream::RED
                             : raw_ostream::RESET;
  for (StringRef line : lines.slice(begin, end - begin)) {
    llvm::WithColor(os, color) << sign << line;
    if (!line.ends_with('\n'))
      os << "\n\\ No newline at end of file\n";
  }
}

static std::string describeSpan(size_t begin, size_t end) {
  return llvm::formatv("{0},{1}", begin == end ? begin : begin + 1,
                       end - begin);
}

/// `hunks` are close enough to share their context.
static void printGroup(raw_ostream &os, ArrayRef<LineHunk> hunks,
                       ArrayRef<StringRef> before, ArrayRef<StringRef> after) {
  const LineHunk &first = hunks.front(), &last = hunks.back();
  size_t above = std::min(kContextLines, first.oldBegin);
  size_t below = std::min(kContextLines, before.size() - last.oldEnd);
  llvm::WithColor(os, raw_ostream::CYAN)
      << "@@ -" << describeSpan(first.oldBegin - above, last.oldEnd + below)
      << " +" << describeSpan(first.newBegin - above, last.newEnd + below)
      << " @@\n";

  size_t done = first.oldBegin - above;
  for (const LineHunk &hunk : hunks) {
    printLines(os, ' ', before, done, hunk.oldBegin);
    printLines(os, '-', before, hunk.oldBegin, hunk.oldEnd);
    printLines(os, '+', after, hunk.newBegin, hunk.newEnd);
    done = hunk.oldEnd;
  }
  printLines(os, ' ', before, done, done + below);
}

void printHunks(StringRef before, StringRef after) {
  std::vector<StringRef> oldLines = splitLines(before),
                         newLines = splitLines(after);
  std::vector<LineHunk> hunks = diffLines(oldLines, newLines);
  for (ArrayRef<LineHunk> rest = hunks; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() &&
           rest[count].oldBegin - rest[count - 1].oldEnd <= 2 * kContextLines)
      ++count;
    printGroup(llvm::outs(), rest.take_front(count), oldLines, newLines);
    rest = rest.drop_front(count);
  }
}

UnifiedDiff::UnifiedDiff(ArrayRef<std::string> paths) {
  for (const std::string &path : paths)
    for (const fs::path &part : pathFrom(base, path))
      if (part == "..")
        base /= part;
}

void UnifiedDiff::print(const std::string &path, StringRef before,
                        StringRef after) {
  if (before == after)
    return;
  if (!std::exchange(hasPrinted, true) && !base.empty())
    llvm::errs() << "note: apply this patch with `patch -p1 -d "
                 << base.string() << "` or `git -C " << base.string()
                 << " apply`\n";
  raw_ostream &os = llvm::outs();
  fs::path name = pathFrom(base, path);
  os << "--- " << headerName("a/", name) << "\n+++ " << headerName("b/", name)
     << '\n';
  printHunks(before, after);
}

} // namespace mlir::assist
