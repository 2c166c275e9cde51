#include "transforms/editing/Format.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <random>
#include <set>

namespace mlir::assist {
namespace {

bool knows(StringRef dialect) { return dialect != "acme"; }

std::string format(const std::string &text) {
  return formatted(SourceText(knows, text));
}

std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

std::string flattened(StringRef text) {
  return llvm::join(llvm::map_range(llvm::split(text, '\n'),
                                    [](StringRef it) { return it.ltrim(); }),
                    "\n");
}

std::string withoutBlanks(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
  return text;
}

const std::string kTidy = R"(#map = affine_map<(i) -> (i)>
module {
  // Größe
  acme.kernel @k(%a: i32) {
    acme.when %a {
      acme.stop
    } else {
      // Nothing.
    }
  }

  func.func @f(
    %t: tensor<4xf32>, %init: tensor<f32>
  ) -> tensor<f32> {
    cf.br ^next
  ^next:
    %sum = linalg.reduce ins(%t : tensor<4xf32>)
        outs(%init : tensor<f32>) dimensions = [0]
      (%in: f32, %acc: f32) {
        %s = arith.addf %in, %acc : f32
        linalg.yield %s : f32
      }
    "acme.two"() ({
    ^bb0(%x: f32):
      "acme.end"() : () -> ()
    }, {
    }) : () -> ()
    return %sum : tensor<f32>
  }
}
// -----
func.func private @g()
)";

TEST(Format, RestoresIndentation) {
  EXPECT_EQ(format(kTidy), kTidy);
  EXPECT_EQ(format(flattened(kTidy)), kTidy);
  EXPECT_EQ(format(replaceAll(kTidy, "  ", "\t")), kTidy);
}

TEST(Format, KeepsLineEndsAndTheByteOrderMark) {
  for (const char *end : {"\r\n", "\r"})
    EXPECT_EQ(format(kByteOrderMark.str() + " " +
                     replaceAll(flattened(kTidy), "\n", end)),
              kByteOrderMark.str() + replaceAll(kTidy, "\n", end));
}

TEST(Format, MovesAlignedLinesWithTheirOp) {
  EXPECT_EQ(format("func.func @f() {\n"
                   "      call @g(%a,\n"
                   "              %b) : (i1, i1) -> ()\n"
                   "}"),
            "func.func @f() {\n"
            "  call @g(%a,\n"
            "          %b) : (i1, i1) -> ()\n"
            "}");
}

TEST(Format, TrimsAllButStringsAndDirectives) {
  EXPECT_EQ(format("// note \t\n// CHECK: a  b \n  \nacme.op  %a  \n"
                   "acme.op \"open  \nacme.op "),
            "// note\n// CHECK: a  b \n\nacme.op  %a\n"
            "acme.op \"open  \nacme.op");
}

TEST(Format, LeavesTheSpacesOfPrintedCode) {
  std::string module = "module {\n  scf.reduce \n}\n";
  EXPECT_EQ(format(module + "\n"), module + "\n");
  EXPECT_EQ(format(module), "module {\n  scf.reduce\n}\n");
}

TEST(Format, LeavesDirectivesInTheMargin) {
  EXPECT_EQ(format("func.func @f() {\n// CHECK: x\n// Why.\n    return\n}\n"),
            "func.func @f() {\n// CHECK: x\n  // Why.\n  return\n}\n");
}

TEST(Format, LeavesTheBodyOfAnUnknownAttribute) {
  EXPECT_EQ(format("module {\nacme.op {a = #acme.x<1, \n2\n>}\n}\n"),
            "module {\n  acme.op {a = #acme.x<1, \n2\n>}\n}\n");
}

TEST(Format, IndentsHalfTypedCode) {
  std::string text = "func.func @f(%a: i32) {\n  %x = arith.addi %a,\n"
                     "  %y = arith.muli (%a\n  return\nfunc.func @g() {\n"
                     "  return\n";
  EXPECT_EQ(format(flattened(text)), text);
}

TEST(Format, ChangesOnlyTheLinesOfARange) {
  SourceText source(knows, "module {\nacme.a \nacme.b \nacme.c \n}\n");
  size_t at = source.text().find(".b");
  EXPECT_EQ(applyEdits(source.text(), formatLines(source, {at, at})),
            "module {\nacme.a \n  acme.b\nacme.c \n}\n");
}

TEST(Format, IsStableAndChangesOnlyBlanks) {
  std::set<std::filesystem::path> paths;
  for (const auto &entry :
       std::filesystem::recursive_directory_iterator(SOURCE_DIR "/tests/cases"))
    if (entry.path().extension() == ".mlir")
      paths.insert(entry.path());
  std::mt19937 random(1);
  for (const std::filesystem::path &path : paths) {
    std::ifstream file(path, std::ios::binary);
    std::string text(std::istreambuf_iterator<char>(file), {});
    for (int damage = 0; damage < 3; ++damage) {
      std::string tidy = format(text);
      ASSERT_EQ(withoutBlanks(tidy), withoutBlanks(text)) << path;
      ASSERT_EQ(format(tidy), tidy) << path << '\n' << text;
      size_t at = random() % text.size();
      text.erase(at, lineEnd(text, at) - at);
    }
  }
}

} // namespace
} // namespace mlir::assist
