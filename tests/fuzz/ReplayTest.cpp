// Runs each target on the inputs that are kept for it: seeds, and what fuzzing
// has found.

#include "tests/core/Support.h"
#include "tests/fuzz/Targets.h"
#include <filesystem>
#include <gtest/gtest.h>

namespace mlir::assist {
namespace {

void replay(void (*target)(StringRef), const std::string &name) {
  for (const auto &entry : std::filesystem::directory_iterator(
           SOURCE_DIR "/tests/fuzz/inputs/" + name))
    EXPECT_NO_THROW(target(readFile(entry.path()))) << entry.path();
}

TEST(Fuzz, Comments) { replay(fuzzComments, "comments"); }
TEST(Fuzz, Framing) { replay(fuzzFraming, "framing"); }
TEST(Fuzz, Opaque) { replay(fuzzOpaque, "opaque"); }
TEST(Fuzz, Recipes) { replay(fuzzRecipes, "recipes"); }
TEST(Fuzz, StockText) { replay(fuzzStockText, "stock-text"); }
TEST(Fuzz, Syntax) { replay(fuzzSyntax, "syntax"); }

} // namespace
} // namespace mlir::assist
