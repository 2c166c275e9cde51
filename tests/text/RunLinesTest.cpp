#include "transforms/syntax/RunLines.h"
#include <gmock/gmock.h>

namespace mlir::assist {
namespace {

using testing::ElementsAre;

TEST(RunLines, SplitsPipesAndJoinsContinuedLines) {
  StringRef text = "// RUN: not mlir-opt-22 %s --a='b | c' \\\r\n"
                   "// RUN:   2>&1|FileCheck %s -check-prefix A\r\n"
                   "// RUN: X=1 bin/tool && rm %t\r\n";
  std::vector<RunCommand> commands = runCommandsIn(text);
  ASSERT_EQ(commands.size(), 4U);
  EXPECT_THAT(commands[0].words,
              ElementsAre("mlir-opt-22", "%s", "--a=b | c", "2>&1"));
  EXPECT_EQ(commands[0].program(), "mlir-opt");
  EXPECT_TRUE(commands[1].isPiped);
  EXPECT_TRUE(commands[1].line.in(text).starts_with("RUN: not"));
  EXPECT_TRUE(commands[1].line.in(text).ends_with("prefix A"));
  EXPECT_EQ(commands[2].program(), "tool");
  EXPECT_FALSE(commands[3].isPiped);
}

TEST(RunLines, ReadsFlagsInEachSpelling) {
  RunCommand command = runCommandsIn(
      "// RUN: FileCheck --check-prefix=A -check-prefix B --check-prefixes=C")
      [0];
  EXPECT_THAT(command.valuesOf("check-prefix"), ElementsAre("A", "B"));
  EXPECT_TRUE(command.hasFlag("check-prefixes"));
  EXPECT_FALSE(command.hasFlag("check"));
}

} // namespace
} // namespace mlir::assist
