// What no rewrite may do to an opaque op. See docs/dialects.md.

#include "tests/core/OpaqueSupport.h"

namespace mlir::assist {
namespace {

using testing::HasSubstr;

constexpr char kNest[] = R"(func.func @f(%m: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %unused = acme.sample %x : f32
      affine.store %x, %m[%i, %j] : memref<8x8xf32>
    }
  }
  return
})";

TEST(OpaqueRules, IsNeverReorderedHoistedOrErased) {
  for (StringRef action : {"interchange", "unroll-and-jam"})
    EXPECT_EQ(apply(kNest, "affine.for", action, {{"assume-no-alias", true}}),
              "refused: %unused has effects whose order must not change");
  EXPECT_THAT(apply(kNest, "affine.for %j", "hoist-invariants"),
              HasSubstr("refused"));
  EXPECT_THAT(
      apply(kNest, "func.func", "run-pass", {{"pipeline", "canonicalize"}}),
      HasSubstr("changes nothing"));
  EXPECT_THAT(apply(kNest, "acme.sample", "set-attribute", {{"name", "a.b"}}),
              HasSubstr("would change acme.sample, which is opaque"));
}

TEST(OpaqueRules, IsNotErasedWithCodeThatNeverRuns) {
  EXPECT_EQ(
      apply(R"(func.func @f() {
  %false = arith.constant false
  scf.if %false {
    acme.buffer @table : memref<4xf32>
  }
  return
})",
            "func.func", "run-pass", {{"pipeline", "canonicalize"}}),
      "refused: this would erase acme.buffer, which is opaque without its "
      "dialect");
  for (std::string op : {"acme.a", R"("acme.a"() : () -> ())"}) {
    std::string empty = replaceAll(inLoop("    " + op), "0 to 8", "0 to 0");
    EXPECT_THAT(titles(empty), testing::IsEmpty());
    EXPECT_THAT(apply(empty, "affine.for", "unroll-full"),
                HasSubstr("an opaque op in it may not be erased"));
  }
}

std::string afterPass(const std::string &body, StringRef pipeline) {
  return apply("func.func @f(%x: f32, %m: memref<8x8xf32>) {\n" + body +
                   "\n  return\n}",
               "func.func", "run-pass", {{"pipeline", pipeline}});
}

TEST(OpaqueRules, KeepsTheArgumentsOfItsSuccessors) {
  for (std::string branch : {"acme.br ^a(%x, %x : f32, f32)",
                             R"("acme.br"(%x, %x) [^a] : (f32, f32) -> ())"}) {
    std::string start = "  " + branch + "\n^a(%a: f32, %b: f32):\n";
    EXPECT_THAT(afterPass(start + "  acme.use %b", "canonicalize"),
                HasSubstr("change the arguments of a successor of acme.br"));
    EXPECT_THAT(
        afterPass(start + "  %dead = arith.negf %a : f32\n  acme.use %a, %b",
                  "canonicalize"),
        HasSubstr(start + "  acme.use %a, %b"));
  }
}

TEST(OpaqueRules, EachRegionKeepsOuterValuesOutOnItsOwn) {
  EXPECT_THAT(afterPass(R"(  %c1 = arith.constant 1 : index
  acme.dispatch {
    acme.use %c1
  } count {
    %one = arith.constant 1 : index
    acme.return %one
  })",
                        "cse"),
              HasSubstr("bring an outer value into a region of acme.dispatch"));
}

TEST(OpaqueRules, AnAffineOpKeepsItsAffineIndices) {
  std::string loop = R"(  affine.for %j = 0 to 2 {
    %thread = acme.thread_id
    affine.store %x, %m[%thread, %j] : memref<8x8xf32>
  })";
  EXPECT_THAT(afterPass(loop, "lower-affine"),
              HasSubstr("give an index that is not affine to affine.store"));
  EXPECT_THAT(afterPass(loop, "affine-loop-unroll{unroll-factor=2}"),
              HasSubstr("affine.store %x, %m[%thread_1, "));
}

TEST(OpaqueRules, ARegionMayBeEmptied) {
  for (std::string head : {"  acme.each %e in %m {\n", "  acme.once {\n"})
    EXPECT_THAT(afterPass(head + "    %dead = arith.constant 1 : i8\n  }",
                          "canonicalize"),
                HasSubstr(head + "  }\n"));
  std::string dead = " ({\n    %dead = arith.constant 1 : i8\n  })";
  EXPECT_THAT(afterPass("  acme.once" + dead, "canonicalize"),
              HasSubstr("({\n  })"));
  EXPECT_THAT(
      afterPass(R"(  "acme.once"())" + dead + " : () -> ()", "canonicalize"),
      HasSubstr("({\n  ^bb0:\n  })"));
}

TEST(OpaqueRules, IsNamedInARefusal) {
  EXPECT_EQ(
      apply(
          inLoop(
              "    acme.exit_if_zero %n\n    %q = arith.divsi %n, %n : index"),
          "affine.for", "hoist-invariants"),
      "refused: %q could trap, and acme.exit_if_zero may keep it from being "
      "reached");
  std::string text = R"(func.func @f(%a: tensor<8xf32>, %n: index) {
  %p = linalg.exp ins(%a : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  scf.for %i = %n to %n step %n {
    acme.region {
      %x = tensor.extract_slice %p[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
      acme.use %x
    }
  }
  acme.use %p
  return
})";
  EXPECT_THAT(apply(text, "linalg.exp", "fuse-producer-yield-all"),
              HasSubstr("%x is taken within acme.region"));
}

TEST(OpaqueRules, HasNoDefaultDialect) {
  EXPECT_THAT(apply(R"(func.func @f() {
  acme.region {
    %d = arith.constant 1 : index
    acme.use %d
    vector.print %d : index
  }
  return
})",
                    "func.func", "run-pass",
                    {{"pipeline", "convert-arith-to-llvm"}}),
              HasSubstr("= builtin.unrealized_conversion_cast"));
}

TEST(OpaqueRules, KeepsALinalgBodyInOrder) {
  std::string text = R"(#id = affine_map<(i, j) -> (i, j)>
func.func @f(%t: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]} outs(%t : tensor<8x8xf32>) {
  ^bb0(%out: f32):
    %x = acme.random : f32
    linalg.yield %x : f32
  } -> tensor<8x8xf32>
  %e = linalg.exp ins(%r : tensor<8x8xf32>) outs(%t : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %e : tensor<8x8xf32>
})";
  EXPECT_THAT(apply(text, "linalg.generic", "tile", {{"sizes", {4, 4}}}),
              HasSubstr("effects"));
  for (StringRef action : {"interchange", "vectorize", "fuse-elementwise"})
    EXPECT_THAT(apply(text, "linalg.generic", action), HasSubstr("refused"))
        << action.str();
}

TEST(OpaqueRules, KeepsOuterValuesOutOfARegion) {
  std::string text = R"(func.func @f(%t: tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  acme.dispatch [%c0, %c4] (%t) = (%in: tensor<8xf32>) {
    %zero = arith.constant 0 : index
    %e = linalg.exp ins(%in : tensor<8xf32>) outs(%in : tensor<8xf32>) -> tensor<8xf32>
    acme.return %e, %zero
  }
  return
})";
  EXPECT_THAT(apply(text, "linalg.exp", "tile", {{"sizes", {4}}}),
              HasSubstr("    %c4_1 = arith.constant 4 : index\n"));
  EXPECT_THAT(
      apply(text, "func.func", "run-pass", {{"pipeline", "cse,canonicalize"}}),
      HasSubstr("changes nothing"));
}

} // namespace
} // namespace mlir::assist
