#include "tests/core/Support.h"
#include "mlir/IR/DialectRegistry.h"
#include "transforms/support/LineDiff.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>

namespace mlir::assist {

Engine &testEngine() {
  static DialectRegistry registry;
  static Engine engine((registerUpstreamDialects(registry), registry));
  return engine;
}

std::string readFile(const std::string &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

void expectGolden(const std::string &path, const std::string &actual) {
  if (std::getenv("UPDATE_GOLDENS"))
    std::ofstream(path, std::ios::binary) << actual;
  EXPECT_EQ(readFile(path), actual)
      << "If this is right, run with UPDATE_GOLDENS=1";
}

std::string fullDiff(StringRef before, StringRef after) {
  std::vector<StringRef> oldLines = splitLines(before),
                         newLines = splitLines(after);
  std::string diff;
  auto add = [&](char mark, ArrayRef<StringRef> lines, size_t begin,
                 size_t end) {
    for (StringRef line : lines.slice(begin, end - begin))
      diff += (mark == ' ' && line == "\n" ? line : Twine(mark) + line).str();
  };
  size_t done = 0;
  for (LineHunk hunk : diffLines(oldLines, newLines)) {
    add(' ', oldLines, done, hunk.oldBegin);
    add('-', oldLines, hunk.oldBegin, hunk.oldEnd);
    add('+', newLines, hunk.newBegin, hunk.newEnd);
    done = hunk.oldEnd;
  }
  add(' ', oldLines, done, oldLines.size());
  return diff;
}

std::vector<Case> Case::all() {
  std::vector<Case> cases;
  for (const auto &entry :
       std::filesystem::recursive_directory_iterator(SOURCE_DIR "/tests/cases"))
    if (const auto &path = entry.path(); path.extension() == ".mlir")
      cases.push_back(
          {path.parent_path().filename() / path.stem(), readFile(path)});
  llvm::sort(cases,
             [](const Case &a, const Case &b) { return a.name < b.name; });
  return cases;
}

StringRef Case::header(StringRef key) const {
  return StringRef(text)
      .split(("// " + key + ": ").str())
      .second.split('\n')
      .first;
}

llvm::Expected<Change> Case::change(const std::string &input) const {
  StringRef options = header("action").split(' ').second;
  size_t end = input.find("// <- end");
  return Document(testEngine(), input)
      .transform({lineStart(input, input.find("// <- here")),
                  end == input.npos ? 0 : end},
                 action(),
                 options.empty() ? nlohmann::json()
                                 : nlohmann::json::parse(options));
}

llvm::Expected<std::string> Case::apply(const std::string &input) const {
  llvm::Expected<Change> made = change(input);
  if (!made)
    return made.takeError();
  return applyEdits(input, made->edits);
}

} // namespace mlir::assist
