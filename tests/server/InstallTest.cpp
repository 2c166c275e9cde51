// The program as `cmake --install` leaves it.

#include "tests/server/Cli.h"

namespace mlir::assist {
namespace {

TEST_F(Cli, TheInstalledProgramEditsAndCompares) {
  // Naming the component spares the manifest of a real installation.
  ASSERT_EQ(
      shell(INSTALL_COMMAND " --component Unspecified --prefix \"$PWD/prefix\"")
          .status,
      0);
  Outcome outcome =
      shell("prefix/bin/mlir-assist apply unroll a.mlir:5 >b.mlir && "
            "prefix/bin/mlir-assist compare a.mlir b.mlir");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(read("b.mlir"), testing::HasSubstr("%sum_main"));
}

} // namespace
} // namespace mlir::assist
