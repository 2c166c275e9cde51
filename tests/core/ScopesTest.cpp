// On valid upstream code, the syntax tree's definitions and uses are those of
// MLIR's parser. MLIR_ASSIST_SCOPES_DIR names a folder to check in place of the
// cases.

#include "transforms/syntax/Scopes.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Diagnostics.h"
#include "tests/core/Support.h"
#include "transforms/reading/ContextPool.h"
#include "transforms/syntax/SyntaxTree.h"
#include "llvm/Support/SourceMgr.h"
#include <filesystem>
#include <gtest/gtest.h>

namespace mlir::assist {
namespace {

/// From the offset of each name to that of its definition.
using Links = std::map<size_t, size_t>;

std::optional<Links> linksByMlir(const std::string &text) {
  auto context = testEngine().contexts().lendFor(text, ContextPool::Checking);
  ScopedDiagnosticHandler silence(context.get(), [](Diagnostic &) {});
  llvm::SourceMgr buffer;
  buffer.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), SMLoc());
  AsmParserState state;
  Block top;
  if (failed(parseAsmSourceFile(buffer, &top, {context.get()}, &state)))
    return std::nullopt;

  Links links;
  auto offsetOf = [&](SMRange at) { return at.Start.getPointer() - &text[0]; };
  auto add = [&](const AsmParserState::SMDefinition &name) {
    // An entry block without a label is defined by its brace.
    if (!name.loc.isValid() || *name.loc.Start.getPointer() == '{')
      return;
    links[offsetOf(name.loc)] = offsetOf(name.loc);
    for (SMRange use : name.uses)
      links[offsetOf(use)] = offsetOf(name.loc);
  };
  for (const auto &op : state.getOpDefs())
    for (const auto &group : op.resultGroups)
      add(group.definition);
  for (const auto &block : state.getBlockDefs()) {
    add(block.definition);
    llvm::for_each(block.arguments, add);
  }
  return links;
}

Links linksByTree(const SyntaxTree &tree, const Links &byMlir) {
  Links links;
  Scopes scopes(tree.chunks().front());
  DenseSet<std::pair<const SyntaxNode *, StringRef>> seen;
  for (const LocalName &name : scopes.names()) {
    // MLIR records a value once for each affine map that has it.
    bool isRepeated = !seen.insert({name.node, name.token.text}).second &&
                      name.node->opName().starts_with("affine.") &&
                      !byMlir.contains(name.token.begin);
    if (name.role != LocalName::Parameter && !isRepeated)
      links[name.token.begin] = name.definition.value_or(-1);
  }
  return links;
}

std::string describe(const Links &links, const SyntaxTree &tree) {
  std::string lines;
  for (auto [name, definition] : links)
    lines += llvm::formatv("line {0}: {1} from line {2}, offset {3}\n",
                           tree.lineAt(name), lexAt(tree.text(), name).text,
                           tree.lineAt(definition), definition);
  return lines;
}

TEST(Scopes, AreThoseOfMlirsParser) {
  const char *folder = getenv("MLIR_ASSIST_SCOPES_DIR");
  size_t chunks = 0, names = 0;
  for (const auto &entry : std::filesystem::recursive_directory_iterator(
           folder ? folder : SOURCE_DIR "/tests/cases")) {
    if (entry.path().extension() != ".mlir")
      continue;
    std::string file = readFile(entry.path());
    SyntaxTree whole(file);
    for (const SyntaxChunk &chunk : whole.chunks()) {
      std::string text = chunk.text().str();
      std::optional<Links> expected = linksByMlir(text);
      if (!expected)
        continue;
      ++chunks;
      names += expected->size();
      SyntaxTree tree(text);
      if (Links actual = linksByTree(tree, *expected); actual != *expected)
        EXPECT_EQ(describe(actual, tree), describe(*expected, tree))
            << entry.path() << ", chunk " << chunk.index + 1;
    }
  }
  RecordProperty("chunks", chunks);
  RecordProperty("names", names);
  EXPECT_GT(chunks, 100u);
}

} // namespace
} // namespace mlir::assist
