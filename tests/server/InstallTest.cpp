// The program and the CMake package, as `cmake --install` leaves it.

#include "tests/server/Cli.h"

namespace mlir::assist {
namespace {

/// Naming the component spares the manifest of a real installation.
std::string install(const std::string &component) {
  return "'" CMAKE_COMMAND "' --install '" BINARY_DIR
         "' --prefix \"$PWD/prefix\" --component " +
         component;
}

TEST_F(Cli, TheInstalledProgramEditsAndCompares) {
  ASSERT_EQ(shell(install("Unspecified")).status, 0);
  Outcome outcome =
      shell("prefix/bin/mlir-assist apply unroll a.mlir:5 >b.mlir && "
            "prefix/bin/mlir-assist compare a.mlir b.mlir");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(read("b.mlir"), testing::HasSubstr("%sum_main"));
}

// One test, since the build takes most of its time.
TEST_F(Cli, TheExampleBuildsAgainstTheInstalledPackage) {
  using testing::HasSubstr;
  // Moved, so that the package can rely on no path of its own.
  Outcome built = shell(
      install("Unspecified") + " && " + install("Development") +
      " && mv prefix moved && cp -r moved/share/doc/*/examples/downstream toy"
      " && '" CMAKE_COMMAND "' -S toy -B build -G '" GENERATOR "'"
      " -DCMAKE_C_COMPILER='" C_COMPILER "'"
      " -DCMAKE_CXX_COMPILER='" CXX_COMPILER "'"
      " -DCMAKE_PREFIX_PATH=\"$PWD/moved\""
      " && '" CMAKE_COMMAND "' --build build -j 2");
  ASSERT_EQ(built.status, 0) << built.out << built.err;
  EXPECT_EQ(shell("grep -rlF -e '" SOURCE_DIR "/' -e '" SOURCE_DIR "\"' "
                  "-e '" SOURCE_DIR ";' --include '*.cmake' moved")
                .out,
            "");

  std::string text = read("toy/squares.mlir");
  Outcome expanded =
      shell("build/toy-assist apply expand-square toy/squares.mlir:4");
  EXPECT_EQ(expanded.out,
            replaceAll(text, "toy.square %side", "arith.muli %side, %side"))
      << expanded.err;
  EXPECT_THAT(shell("build/toy-assist list toy/squares.mlir:4").out,
              testing::AllOf(HasSubstr("expand-square: Expand square (%area)"),
                             HasSubstr("unroll")));

  write("tagged.mlir", replaceAll(text, "%side : i32", "%side {tag} : i32"));
  Outcome refused = shell("build/toy-assist apply expand-square tagged.mlir:4");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("the attributes of %area would be lost"));

  Editor editor(likeVsCode(), {directory / "build/toy-assist"});
  editor.open(text);
  EXPECT_EQ(editor.diagnostics(), Json::array());
  editor.change(nullptr, replaceAll(text, "i32", "f32"));
  EXPECT_THAT(editor.diagnostics(), Mentions("needs a signless integer"));

  const std::string plugin = " --load-dialect-plugin build/libToyPlugin.so";
  Outcome hoisted =
      shell("moved/bin/mlir-assist apply hoist-invariants toy/squares.mlir:2" +
            plugin);
  EXPECT_EQ(hoisted.status, 0) << hoisted.err;
  Outcome clash = shell("build/toy-assist list toy/squares.mlir" + plugin);
  EXPECT_EQ(clash.status, 2);
  EXPECT_THAT(clash.err, HasSubstr("for the same namespace: toy"));
}

} // namespace
} // namespace mlir::assist
