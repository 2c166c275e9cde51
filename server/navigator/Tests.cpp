#include "server/navigator/Tests.h"
#include "server/protocol/Methods.h"
#include "server/protocol/Uri.h"
#include "transforms/lit/Chunks.h"
#include "transforms/syntax/Directives.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include <filesystem>

namespace mlir::assist {

Json handleCodeLens(const OpenText &file) {
  Json lenses = Json::array();
  std::optional<TestOutline> outline = outlineTest(file.source.tree());
  if (!outline)
    return lenses;
  PositionMap positions = file.positions();
  auto add = [&](Position at, const char *title, const TestParams &params,
                 const char *command = kTestCommand) {
    lenses.push_back({{"range", Range{at, at}},
                      {"command",
                       {{"title", title},
                        {"command", command},
                        {"arguments", Json::array({params})}}}});
  };
  auto startOfLine = [&](size_t offset) {
    return positions.toPosition(lineStart(positions.text, offset));
  };
  Position top = startOfLine(outline->firstRunLine.begin);
  add(top, "Run test", {{file.uri}});
  for (const TestChunk &chunk : outline->chunks) {
    Position start = positions.toPosition(chunk.code);
    add(start, "Run chunk", {{file.uri}, start});
  }
  if (llvm::none_of(checkRunsIn(positions.text),
                    std::mem_fn(&CheckRun::readsThisFile)))
    return lenses;
  add(top, "Update checks", {{file.uri}}, kUpdateChecksCommand);
  std::vector<const SyntaxNode *> functions;
  for (const SyntaxChunk &chunk : file.source.tree().chunks())
    for (const SyntaxNode *function : chunk.functions)
      if (!function->opName().starts_with("transform.") &&
          function->text().ends_with("}"))
        functions.push_back(function);
  if (functions.size() < 2)
    return lenses;
  for (const SyntaxNode *function : functions) {
    Position start = startOfLine(function->range.begin);
    add(start, "Update checks", {{file.uri}, start}, kUpdateChecksCommand);
  }
  return lenses;
}

static void addTest(Json &tests, const std::string &uri, const SyntaxTree &tree,
                    Encoding encoding) {
  std::optional<TestOutline> outline = outlineTest(tree);
  if (!outline)
    return;
  PositionMap positions{tree.text(), tree.lines(), encoding};
  Json chunks = Json::array();
  for (const TestChunk &chunk : outline->chunks)
    chunks.push_back({{"name", chunk.name},
                      {"range", positions.toRange(chunk.range)},
                      {"position", positions.toPosition(chunk.code)}});
  tests.push_back({{"uri", uri},
                   {"range", positions.toRange(outline->firstRunLine)},
                   {"chunks", std::move(chunks)}});
}

Json handleListTests(const ListTestsParams &params,
                     const std::map<std::string, OpenText> &open,
                     Encoding encoding) {
  // A larger one is a model with its weights.
  constexpr uintmax_t kMostBytes = 16 << 20;
  Json tests = Json::array();
  for (const std::string &uri : params.uris) {
    std::string path = filePath(uri);
    std::error_code code;
    if (auto file = open.find(uri); file != open.end()) {
      addTest(tests, uri, file->second.source.tree(), encoding);
    } else if (std::filesystem::file_size(path, code) <= kMostBytes) {
      auto buffer = llvm::MemoryBuffer::getFileAsStream(path);
      StringRef text = buffer ? (*buffer)->getBuffer() : "";
      // Editors do not count the mark.
      text.consume_front(kByteOrderMark);
      if (text.contains("RUN:") && llvm::json::isUTF8(text))
        addTest(tests, uri, SyntaxTree(text), encoding);
    }
  }
  return tests;
}

} // namespace mlir::assist
