// What is checked of upstream's passes and scripts. See docs/pipelines.md.

#include "tests/core/OpaqueSupport.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include <fstream>

namespace mlir::assist {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string afterPass(const std::string &text, StringRef pipeline,
                      StringRef at = "func.func") {
  return apply(text, at, "run-pass", {{"pipeline", pipeline}});
}

/// `body` has the module in %root and the function in %f.
std::string afterScript(const std::string &text, const std::string &body,
                        StringRef at = "func.func") {
  std::string script = replaceAll(R"(
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!op) -> !op
    )" + body + "\n    transform.yield\n  }\n}",
                                  "!op", "!transform.any_op");
  return replaceAll(apply(text + script, at, "run-transform-script"), script,
                    "");
}

std::string forallWith(const std::string &inserts,
                       const std::string &attributes = "") {
  std::string text =
      R"(func.func @f(%x: tensor<1xf32>, %y: tensor<1xf32>, %a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %p = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %q = tensor.cast %b : tensor<4xf32> to tensor<?xf32>
  %r:2 = scf.forall (%i) in (2) shared_outs(%s = %p, %t = %q) -> (tensor<?xf32>, tensor<?xf32>) {
    %j = affine.apply affine_map<(i) -> (i + 2)>(%i)
    scf.forall.in_parallel {
)";
  for (StringRef insert : llvm::split(inserts, ", "))
    text += "      tensor.parallel_insert_slice " + insert.str() +
            " [1] [1] : tensor<1xf32> into tensor<?xf32>\n";
  return text + "    }\n  }" + attributes +
         "\n  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>\n}";
}

TEST(Upstream, FoldsACastIntoAForallRightlyByEveryRoute) {
  for (std::string inserts :
       {"%x into %s[%i], %y into %t[%i]", "%x into %t[%i], %y into %s[%i]",
        "%x into %s[%i], %y into %s[%j], %x into %t[%i]", "%x into %t[%i]"}) {
    std::string text = forallWith(inserts);
    for (const std::string &edited :
         {apply(text, "func.func", "run-pass"),
          afterPass(text, "builtin.module(any(cse,canonicalize{top-down=0}))"),
          afterPass(text, "composite-fixed-point-pass{pipeline=canonicalize}"),
          afterScript(text, R"(%g = transform.apply_registered_pass
                                 "canonicalize" to %f : (!op) -> !op)"),
          afterScript(text, R"(transform.apply_patterns to %f {
            transform.apply_patterns.canonicalization } : !op)")})
      for (StringRef insert : llvm::split(inserts, ", "))
        EXPECT_THAT(edited,
                    HasSubstr(insert.str() +
                              " [1] [1] : tensor<1xf32> into tensor<4xf32>"));
  }
}

TEST(Upstream, KeepsTheAttributesOfAForallThatLosesACast) {
  EXPECT_THAT(afterPass(forallWith("%x into %s[%i], %y into %t[%i]", " {a.b}"),
                        "canonicalize"),
              HasSubstr("into tensor<4xf32>\n    }\n  } {a.b}"));
}

TEST(Upstream, SimplifiesALoopOnlyByItsTrueTripCount) {
  auto keepsLoop = [](StringRef sign, int from, int to, int step) {
    std::string text = llvm::formatv(R"(func.func @f(%x: i8) -> i8 {{
  %dead = arith.constant 0 : i1
  %from = arith.constant {1} : i8
  %to = arith.constant {2} : i8
  %step = arith.constant {3} : i8
  %r = scf.for {0} %i = %from to %to step %step iter_args(%a = %x) -> i8 : i8 {{
    %b = arith.muli %a, %a : i8
    scf.yield %b : i8
  }
  return %r : i8
})",
                                     sign, from, to, step);
    std::string edited = afterPass(text, "canonicalize");
    EXPECT_THAT(edited, StartsWith("func.func"));
    return StringRef(edited).contains("scf.for");
  };
  EXPECT_TRUE(keepsLoop("", -120, 80, 40));
  EXPECT_TRUE(keepsLoop("unsigned", 0, 254, 127));
  EXPECT_TRUE(keepsLoop("unsigned", 1, 253, 126));
  EXPECT_TRUE(keepsLoop("unsigned", 0, 252, 6));
  EXPECT_TRUE(keepsLoop("unsigned", 0, 100, 130));
  EXPECT_FALSE(keepsLoop("", 80, -120, 40));
  EXPECT_FALSE(keepsLoop("", -20, 20, 40));
}

TEST(Upstream, LosesNoInPlaceWrite) {
  std::string text =
      R"(func.func @f(%a: tensor<4xf32>, %m: memref<4xf32>) -> tensor<4xf32> {
  %dead = arith.constant 0 : i8
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %p = linalg.square ins(%a : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %a : tensor<4xf32>
})";
  for (StringRef pipeline : {"canonicalize", "cse"})
    EXPECT_THAT(afterPass(text, pipeline),
                StartsWith("refused: %p is computed in place"));
  std::string caller = R"(
func.func @main(%a: tensor<4xf32>, %m: memref<4xf32>) -> tensor<4xf32> {
  %r = call @f(%a, %m) : (tensor<4xf32>, memref<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
})";
  EXPECT_THAT(afterPass(replaceAll(text, "@f", "private @f") + caller, "inline",
                        "func.func @main"),
              StartsWith("refused: this would inline or drop a call of @f"));
  std::string used = replaceAll(text, "return %a", "return %p");
  EXPECT_EQ(afterPass(used, "canonicalize"),
            replaceAll(used, "  %dead = arith.constant 0 : i8\n", ""));
  EXPECT_THAT(afterPass(used, "one-shot-bufferize"),
              HasSubstr("outs(%m : memref<4xf32>)"));
}

constexpr char kCallerAndCallee[] =
    R"(func.func @id(%t: tensor<4xf32>) -> tensor<4xf32> {
  return %t : tensor<4xf32>
}
func.func @main(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = call @id(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
})";

TEST(Upstream, LeavesNoCallInvalid) {
  std::string bufferize = R"(%b = transform.bufferization.one_shot_bufferize
      layout{IdentityLayoutMap} %root {bufferize_function_boundaries = true}
      : (!op) -> !op)";
  std::string bufferized = replaceAll(kCallerAndCallee, "tensor", "memref");
  EXPECT_EQ(afterScript(kCallerAndCallee, bufferize), bufferized);
  EXPECT_EQ(afterScript(kCallerAndCallee, bufferize, "func.func @main"),
            bufferized);
  auto onFunction = [](StringRef at, StringRef pipeline) {
    return apply(kCallerAndCallee, at, "run-pass",
                 {{"pipeline", pipeline}, {"scope", "function"}});
  };
  StringRef boundaries = "one-shot-bufferize{bufferize-function-boundaries}";
  EXPECT_EQ(onFunction("func.func", boundaries),
            "refused: this changes the signature of @id, which line 5 uses");
  EXPECT_EQ(onFunction("func.func @main", boundaries),
            "refused: this changes @id, and only the function can be edited");
  EXPECT_EQ(onFunction("func.func", "symbol-privatize"),
            "refused: this changes the visibility of @id, which line 5 uses");

  std::string alone =
      StringRef(kCallerAndCallee).split("func.func @main").first.str();
  EXPECT_THAT(afterScript(alone + "// Not @id.\n// -----\n" + kCallerAndCallee,
                          bufferize),
              StartsWith("func.func @id(%t: memref<4xf32>) -> memref<4xf32>"));
  EXPECT_THAT(afterScript(alone + "acme.table [@\"id\"]", bufferize),
              HasSubstr("which line 4 uses"));
}

TEST(Upstream, APassTakesNeitherAnArgumentNorAPrivateFunctionForDead) {
  for (std::string visibility : {"", "private "}) {
    std::string dead = "  %dead = arith.muli %unused, %unused : i32\n";
    std::string text = "func.func " + visibility +
                       "@f(%used: i32, %unused: i32) -> i32 {\n" + dead +
                       R"(  %m = memref.get_global @table : memref<i32>
  %x = call @g(%used, %m) : (i32, memref<i32>) -> i32
  return %x : i32
})";
    for (StringRef pipeline :
         {"remove-dead-values", "func.func(remove-dead-values)",
          "inline,symbol-dce,sccp,cse"})
      EXPECT_EQ(apply(text, "func.func", "run-pass",
                      {{"pipeline", pipeline}, {"scope", "function"}}),
                replaceAll(text, dead, ""))
          << pipeline.str();
  }
}

TEST(Upstream, ARefusedPassLeavesTheDocumentFitForMore) {
  std::string text = "module @outer {\nfunc.func private @f() {\n  %dead = "
                     "arith.constant 0 : i8\n  return\n}\n}";
  Document document(testEngine(), text);
  auto run = [&](StringRef pipeline) {
    auto change =
        document.transform(text.find("func.func"), "run-pass",
                           {{"pipeline", pipeline}, {"scope", "function"}});
    return change ? applyEdits(text, change->edits)
                  : toString(change.takeError());
  };
  std::string expected = run("cse");
  EXPECT_EQ(expected,
            "module @outer {\nfunc.func private @f() {\n  return\n}\n}");
  for (auto [pipeline, reason] :
       {std::pair{"convert-func-to-llvm", "replaces or erases the function"},
        {"strip-debuginfo", "the location"},
        {"set-llvm-module-datalayout{data-layout=e}", "changes @outer"}}) {
    EXPECT_THAT(run(pipeline), HasSubstr(reason));
    EXPECT_EQ(run("cse"), expected);
  }
}

TEST(Upstream, AFunctionOfTheModuleKeepsItsLocations) {
  EXPECT_THAT(
      afterScript("func.func @f(%x: f32) -> f32 {\n  return %x : f32\n}",
                  R"(%g = transform.apply_registered_pass "strip-debuginfo"
                         to %f : (!op) -> !op)"),
      HasSubstr("erases the locations"));
}

std::string withBuffers(const std::string &body) {
  return replaceAll(
      "func.func @f(%m: !buffer, %o: !buffer, %y: f32, %c: i1) {\n" + body +
          "\n  return\n}",
      "!buffer", "memref<4x4xf32>");
}

/// Each is an op with unknown effects.
class Barrier : public testing::TestWithParam<const char *> {
protected:
  std::string around(const std::string &body) {
    return withBuffers(replaceAll(body, "BARRIER", GetParam()));
  }

  const std::string nest = around(R"(  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = affine.load %m[%i, %j] : !buffer
      BARRIER
      affine.store %x, %o[%i, %j] : !buffer
    }
  })");
};

TEST_P(Barrier, NoEffectIsHoistedPastIt) {
  for (std::string body : {"%x = affine.load %m[0, 0] : !buffer\nBARRIER\n"
                           "affine.store %x, %o[%i, 0] : !buffer",
                           "BARRIER\n%x = affine.load %m[0, 0] : !buffer\n"
                           "affine.store %x, %o[%i, 0] : !buffer",
                           "affine.store %y, %m[0, 0] : !buffer\nBARRIER"})
    for (StringRef after : {"", ",affine-loop-unroll{unroll-factor=-1}"})
      EXPECT_THAT(
          afterPass(around("affine.for %i = 0 to 4 {\n" + body + "\n}"),
                    "affine-loop-invariant-code-motion" + after.str()),
          testing::MatchesRegex("refused: this would move (%x|affine.store) "
                                "past .*, whose effects are unknown"));
}

TEST_P(Barrier, ItsIterationsKeepTheirOrder) {
  for (StringRef pipeline :
       {"affine-loop-tile{tile-size=2}",
        "affine-loop-unroll-jam{unroll-jam-factor=2}",
        "affine-data-copy-generate{generate-dma=false fast-mem-space=0}"})
    EXPECT_THAT(afterPass(nest, pipeline),
                testing::MatchesRegex("refused: .*unknown.*"))
        << pipeline.str();
  EXPECT_THAT(afterScript(nest, R"(
      %loops = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
      %j, %i = transform.split_handle %loops : (!op) -> (!op, !op)
      transform.loop.unroll_and_jam %i {factor = 2} : !op)"),
              HasSubstr("may reorder the iterations"));
}

TEST_P(Barrier, NoLoopIsFusedAcrossIt) {
  std::string first = "affine.for %i = 0 to 4 {\n"
                      "affine.store %y, %m[%i, 0] : !buffer\n",
              second = "affine.for %j = 0 to 4 {\n"
                       "affine.store %y, %o[%j, 0] : !buffer\n";
  for (std::string body : {first + "}\nBARRIER\n" + second + "}",
                           first + "BARRIER\n}\n" + second + "}",
                           first + "}\n" + second + "BARRIER\n}"})
    EXPECT_THAT(afterScript(around(body), R"(
        %g = transform.apply_registered_pass "lower-affine" to %f : (!op) -> !op
        transform.apply_cse to %g : !op
        %loops = transform.structured.match ops{["scf.for"]} in %g : (!op) -> !op
        %i, %j = transform.split_handle %loops : (!op) -> (!op, !op)
        %both = transform.loop.fuse_sibling %i into %j : (!op, !op) -> !op)"),
                testing::MatchesRegex("refused: .*unknown.*"))
        << body;
}

TEST_P(Barrier, ItsLoopsMayBeUnrolledPeeledAndLowered) {
  for (StringRef pipeline :
       {"affine-loop-unroll{unroll-factor=2}",
        "affine-loop-unroll{unroll-factor=3}",
        "affine-loop-unroll{unroll-factor=-1 unroll-num-reps=2}",
        "lower-affine,canonicalize,loop-invariant-code-motion",
        "lower-affine,scf-for-loop-peeling{peel-front=true}",
        "lower-affine,scf-for-to-while", "lower-affine,convert-scf-to-cf"})
    EXPECT_THAT(afterPass(nest, pipeline), Not(StartsWith("refused")))
        << pipeline.str();
}

TEST_P(Barrier, EffectsMayMoveOnOneSideOfIt) {
  std::string text = around(R"(  BARRIER
  affine.store %y, %m[1, 1] : !buffer
  %again = affine.load %m[1, 1] : !buffer
  affine.for %i = 0 to 4 {
    %x = affine.load %m[0, 0] : !buffer
    affine.store %x, %o[%i, 0] : !buffer
    affine.store %again, %o[%i, 1] : !buffer
  }
  BARRIER)");
  for (StringRef pipeline : {"affine-loop-invariant-code-motion",
                             "affine-scalrep", "affine-loop-tile{tile-size=2}"})
    EXPECT_THAT(afterPass(text, pipeline), Not(StartsWith("refused")))
        << pipeline.str();
}

TEST_P(Barrier, ItHoldsInEveryFunctionOfAModuleAndAfterInlining) {
  std::string text = replaceAll(nest, "@f", "private @inner") + "\n" +
                     withBuffers("call @inner(%m, %o, %y, %c) : (!buffer, "
                                 "!buffer, f32, i1) -> ()") +
                     "\nfunc.func private @clobber()";
  for (std::string first : {"symbol-dce", "inline"})
    EXPECT_THAT(afterPass(text, first + ",affine-loop-tile{tile-size=2}",
                          "func.func @f"),
                testing::MatchesRegex("refused: .*unknown.*"));
  EXPECT_THAT(afterPass(text, "inline,lower-affine", "func.func @f"),
              HasSubstr("scf.for"));
}

TEST_P(Barrier, AParallelLoopAroundItMayBecomeANest) {
  std::string text = around(R"(  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c4, %c4) step (%c1, %c1) {
    BARRIER
    memref.store %y, %m[%i, %j] : !buffer
    scf.reduce
  })");
  for (StringRef pipeline :
       {"scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,2}",
        "scf-parallel-for-to-nested-fors", "convert-scf-to-cf",
        "async-parallel-for"})
    EXPECT_THAT(afterPass(text + "\nfunc.func private @clobber()", pipeline),
                Not(StartsWith("refused")))
        << pipeline.str();
}

TEST_P(Barrier, OnlyABufferThatItCannotReachIsFreedBeforeIt) {
  auto freeEarly = [&](const std::string &use) {
    return afterPass(around("%t = memref.alloc() : !buffer\n" + use +
                            "\nBARRIER\nmemref.dealloc %t : !buffer"),
                     "optimize-allocation-liveness");
  };
  EXPECT_THAT(freeEarly("memref.copy %t, %o : !buffer to !buffer"),
              testing::ContainsRegex("dealloc.*clobber"));
  EXPECT_THAT(freeEarly("func.call @keep(%t) : (!buffer) -> ()"),
              HasSubstr("would move memref.dealloc"));
}

INSTANTIATE_TEST_SUITE_P(Upstream, Barrier,
                         testing::Values("acme.clobber",
                                         R"("acme.clobber"() : () -> ())",
                                         "func.call @clobber() : () -> ()"));

TEST(Upstream, BufferizesALoopAroundACall) {
  std::string text = R"(func.func private @next(f32) -> f32
func.func @f(%t: tensor<4xf32>, %x: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %r = affine.for %i = 0 to 4 iter_args(%acc = %t) -> tensor<4xf32> {
    %y = func.call @next(%x) : (f32) -> f32
    %put = tensor.insert %y into %acc[%i] : tensor<4xf32>
    affine.yield %put : tensor<4xf32>
  }
  return %r, %t : tensor<4xf32>, tensor<4xf32>
})";
  text = afterPass(text, "lower-affine", "func.func @f");
  EXPECT_THAT(afterPass(text, "one-shot-bufferize", "func.func @f"),
              HasSubstr("memref.copy"));
  EXPECT_THAT(
      afterScript(
          text,
          "%g = transform.bufferization.one_shot_bufferize %f : (!op) -> !op",
          "func.func @f"),
      HasSubstr("memref.copy"));
}

TEST(Upstream, TakesTheRunLineAtTheCursorAndTheFirstCode) {
  std::string text = R"(// RUN: acme-opt %s --acme-pass
// RUN: mlir-opt %s --cse
// RUN: mlir-opt %s \
// RUN:   --symbol-dce
// -----
func.func private @f() {
  %dead = arith.constant 0 : i8
  return
})";
  for (StringRef at : {"--cse", "%dead"})
    EXPECT_THAT(apply(text, at, "run-pass"),
                testing::EndsWith("@f() {\n  return\n}"));
  EXPECT_THAT(apply(text, "--symbol-dce", "run-pass"), Not(HasSubstr("@f")));
  auto change = Document(testEngine(), text).transform(0, "run-pass", nullptr);
  EXPECT_THAT(toString(change.takeError()),
              HasSubstr("unknown pass \"acme-pass\""));
}

TEST(Upstream, KeepsTheSymbolsThatOpaqueCodeUses) {
  std::string live = R"(func.func private @declared()
memref.global "private" @table : memref<4xf32> = dense<1.0>
memref.global @shared : memref<4xf32> = dense<2.0>
func.func @f() attributes {acme.data = #acme.ref<@table>} {
  acme.launch @declared, @shared
  return
})";
  EXPECT_EQ(afterPass(live + "\nfunc.func private @dead()", "symbol-dce"),
            live);
  EXPECT_EQ(afterPass(live, "symbol-privatize{exclude=f,table},symbol-dce"),
            "refused: this removes @shared, which line 5 uses");
}

TEST(Upstream, ANewFirstOpStaysOffTheLineOfTheSeparator) {
  for (std::string head : {"// -----\n", "// ----- \r\n", "// -----// Next\n"})
    EXPECT_THAT(afterPass(head + "memref.global @g : memref<f32> = dense<1.0>",
                          "finalize-memref-to-llvm", "memref.global"),
                StartsWith(head + "llvm.mlir.global"));
}

TEST(Upstream, AModuleInGenericFormKeepsItsEmptyBlock) {
  EXPECT_EQ(
      afterPass(
          "\"builtin.module\"() ({\n  func.func private @f()\n}) : () -> ()",
          "symbol-dce"),
      "\"builtin.module\"() ({\n^bb0:\n}) : () -> ()");
}

TEST(Upstream, TakesAModuleWhoseFirstFunctionIsInAnOpaqueOp) {
  std::string device = "// Top.\n\nacme.device {\n  func.func private "
                       "@put(i32)\n  %t = acme.tile(1, 1)\n}";
  EXPECT_EQ(
      afterPass(device + "\nfunc.func private @dead()", "symbol-dce", "Top"),
      device);
}

TEST(Upstream, ForgetsAPreloadedScript) {
  Document document(
      testEngine(),
      "func.func @f() {\n  %dead = arith.constant 0 : i8\n  return\n}");
  auto errorOf = [&](const std::string &pipeline) {
    return toString(document.transform(0, "run-pass", {{"pipeline", pipeline}})
                        .takeError());
  };
  llvm::SmallString<64> path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("script", "mlir", path));
  llvm::FileRemover remover(path);
  std::ofstream(path.c_str())
      << R"(module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
})";
  std::string preload = "transform-preload-library{transform-library-paths=\"" +
                        std::string(path) + "\"}";
  for (int run = 0; run < 2; ++run)
    EXPECT_EQ(errorOf(preload + ",transform-interpreter,cse"), "");
  EXPECT_THAT(errorOf("transform-interpreter"), HasSubstr("could not find"));
}

TEST(Upstream, CopiesNoDefinitionOfASymbol) {
  EXPECT_THAT(afterPass(withBuffers("affine.for %i = 0 to 2 {\n"
                                    "acme.buffer @table : !buffer\n}"),
                        "affine-loop-unroll{unroll-factor=-1}"),
              HasSubstr("would copy what may be a symbol's definition"));
}

TEST(Upstream, NoStoreIsForwardedPastAnOpaqueOp) {
  EXPECT_THAT(
      afterScript(
          withBuffers(R"(  %c0 = arith.constant 0 : index
  %v = vector.broadcast %y : f32 to vector<4xf32>
  vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true]} : vector<4xf32>, !buffer
  acme.clobber_all
  %w = vector.transfer_read %m[%c0, %c0], %y {in_bounds = [true]} : !buffer, vector<4xf32>
  acme.use %w)"),
          "transform.memref.erase_dead_alloc_and_stores %f : (!op) -> ()"),
      HasSubstr("would erase %w"));
}

} // namespace
} // namespace mlir::assist
