// Diagnostics for each function, in any dialect and for other versions.

#include "tests/core/EditingSupport.h"
#include "transforms/editing/Fixes.h"
#include "transforms/syntax/RunLines.h"
#include <random>

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

namespace mlir::assist {
namespace {

const std::string kForeign = "// RUN: acme-opt %s | FileCheck %s\n";

std::string inFunction(const std::string &body) {
  return "func.func @f(%a: i32, %n: index, %m: memref<4xf32>, %t: "
         "tensor<8x?xf32>) {\n" +
         body + "\n  return\n}\n";
}

TEST(Diagnostics, EachBrokenFunctionHasItsOwn) {
  EXPECT_THAT(
      problemsIn(R"(func.func @good(%a: i32) -> i32 {
  %x = call @editing(%a) : (i32) -> i32
  return %x : i32
}
func.func @editing(%a: i32) -> i32 {
  %x = arith.addi %a, : i32
  return %x : i32
}
func.func @unclosed() {
  return
func.func @also_bad(%a: i32) -> f32 {
  return %a : i32
})"),
      ElementsAre("6: error: : expected SSA operand",
                  "9: error: {: this '{' is never closed",
                  StartsWith("12: error: return: type of return operand 0")));
}

TEST(Diagnostics, SymbolsAreCheckedAcrossFunctions) {
  const std::string text = R"(!real = f32
module attributes {gpu.container_module} {
  memref.global @g : memref<4xf32>
  gpu.module @kernels {
    gpu.func @run(%x: !real) kernel {
      gpu.return
    }
  }
  func.func @callee(%x: !real) {
    return
  }
  func.func @main(%x: f32, %i: i32, %n: index) {
    call @callee(%x) : (f32) -> ()
    %g = memref.get_global @g : memref<4xf32>
    gpu.launch_func @kernels::@run blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    return
  }
})";
  auto with = [&](StringRef from, StringRef to) {
    return problemsIn(replaceAll(text, from, to));
  };
  EXPECT_THAT(problemsIn(text), IsEmpty());
  EXPECT_THAT(with("(%x) : (f32)", "(%i) : (i32)"),
              ElementsAre(StartsWith(
                  "13: error: call: 'func.call' op operand type mismatch")));
  EXPECT_THAT(with("call @callee", "call @calee"),
              ElementsAre(HasSubstr("does not reference a valid function")));
  EXPECT_THAT(with("global @g : memref<4xf32>\n  gpu",
                   "global @g : memref<5xf32>\n  gpu"),
              ElementsAre(StartsWith("14: error")));
  EXPECT_THAT(with("args(%x : f32)", "args(%i : i32)"),
              ElementsAre(StartsWith("15: error")));
  EXPECT_THAT(with("func @main", "func @callee"),
              testing::Contains(
                  HasSubstr("12: error: func.func: redefinition of symbol")));
  // What is broken is reported where it stands, and not in its users.
  EXPECT_THAT(with("@callee(%x: !real)", "@callee(%x: )"),
              ElementsAre(StartsWith("9: error")));
  EXPECT_THAT(with("= f32", "= f3"), ElementsAre(StartsWith("1: error")));
}

TEST(Diagnostics, AFunctionComesWithAllThatItsCheckNeeds) {
  for (const char *text :
       {R"(llvm.mlir.global @g(0 : i32) : i32
llvm.mlir.alias external @a : i32 {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %p : !llvm.ptr
}
llvm.func @f() {
  %p = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return
})",
        R"(llvm.func @target() {
  llvm.br ^next
^next:
  llvm.blocktag <id = 1>
  llvm.return
}
llvm.func @f() {
  %p = llvm.blockaddress <function = @target, tag = <id = 1>> : !llvm.ptr
  llvm.return
})",
        R"(#callee = @g
func.func private @g()
func.func @f() {
  "func.call"() <{callee = #callee}> : () -> ()
  return
})",
        R"(llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @resolve
llvm.func @resolve() -> !llvm.ptr {
  %p = llvm.mlir.zero : !llvm.ptr
  llvm.return %p : !llvm.ptr
}
llvm.func @f() {
  llvm.call @i() : () -> ()
  llvm.return
})",
        R"(shape.function_library @lib {
  func.func @same(%s: !shape.shape) -> !shape.shape {
    return %s : !shape.shape
  }
} mapping {})"})
    EXPECT_THAT(problemsIn(text), IsEmpty()) << text;
}

TEST(Diagnostics, AModuleAndAFunctionCannotShareAName) {
  EXPECT_THAT(problemsIn("module @a {\n}\nfunc.func private @a()"),
              ElementsAre(StartsWith("3: error: func.func: redefinition")));
}

TEST(Diagnostics, AHalfTypedOpIsNotBlamedOnTheNext) {
  EXPECT_THAT(problemsIn(inFunction(
                  "  %x = arith.addi %a,\n  %y = arith.muli %a, %a : i32")),
              testing::Contains("2: error: : this op is not complete"));
}

TEST(Diagnostics, AnUndefinedNameInAnUnknownOpHidesNoOtherError) {
  EXPECT_THAT(problemsIn(inFunction(
                  "  acme.use %nothing\n  %y = arith.addf %a, %a : i32")),
              ElementsAre(StartsWith("2: error"), StartsWith("3: error")));
}

TEST(Diagnostics, AFunctionInGenericFormIsChecked) {
  const std::string text = R"("builtin.module"() ({
  "func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
  ^bb0(%a: i32):
    "func.call"(%a) <{callee = @f}> : (i32) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ())";
  EXPECT_THAT(problemsIn(text), IsEmpty());
  EXPECT_THAT(problemsIn(replaceAll(text, "@f", "@g")),
              ElementsAre(StartsWith("4: error")));
}

TEST(Diagnostics, NameTheValue) {
  EXPECT_THAT(
      problemsIn(inFunction("  %sum = acme.add %a\n  acme.use %smu, %zzz")),
      ElementsAre("3: error: %smu: use of undeclared SSA value name '%smu'; "
                  "did you mean '%sum'?",
                  "3: error: %zzz: use of undeclared SSA value name '%zzz'"));
  EXPECT_THAT(
      problemsIn(inFunction(
          "  %x = arith.addi %a, %y : i32\n  %y = arith.addi %a, %a : i32")),
      ElementsAre(HasSubstr("operand #1 (%y) does not dominate")));
}

TEST(Diagnostics, ANameIsAnErrorForAnyTool) {
  for (const char *op :
       {"acme.use %x", "scf.for %i = %n to %x step %n {\n  }",
        "acme.run(%x) {\n    acme.end\n  }",
        "acme.wait [%x] {\n    acme.end\n  }",
        "acme.loop (%i = %x) {\n    acme.end\n  }",
        "%a = arith.constant 1 : i32", "cf.br ^nowhere\n^next:",
        "%x = arith.addi %a#1, %a : i32", "%x = tensor.empty() : !nothing"})
    EXPECT_THAT(problemsIn(kForeign + inFunction(op)),
                ElementsAre(StartsWith("3: error")))
        << op;
}

TEST(Diagnostics, NoneForValidUnknownCode) {
  for (const char *text :
       {"hw.module.extern @e<p: i32>(in %a: i1, out b: i1)",
        "hw.module @m(in %a: i1) {\n  %b = comb.xor %a, %c\n  %c = seq.reg "
        "%b\n}",
        "acme.device {\n  %b = acme.buffer\n  acme.sequence @s(%a: i1) {\n    "
        "acme.use %b\n  }\n}",
        "func.func @f(%c: i1) {\n  acme.while(%i = %c) cond {\n    acme.a %i\n "
        " } do {\n    acme.a %i\n  }\n  return\n}",
        "%a = arith.constant dense_resource\n<a.b> : tensor<4xf32>",
        R"(module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%root: !transform.any_op {transform.readonly}) {
    %x = transform.iree.find %root : !transform.any_op
    transform.print %x : !transform.any_op
    transform.print %root : !transform.any_op
    transform.yield
  }
})"})
    EXPECT_THAT(problemsIn(text), IsEmpty()) << text;
}

TEST(Diagnostics, AStructMayHaveOtherMembersInAnotherChunk) {
  EXPECT_THAT(
      problemsIn("func.func private @f(!llvm.struct<\"s\", (i32)>)\n// -----\n"
                 "func.func private @f(!llvm.struct<\"s\", (f32)>)"),
      IsEmpty());
}

TEST(Diagnostics, AnExpectedErrorIsNone) {
  auto with = [](const std::string &comment) {
    return problemsIn(inFunction(comment + "\n  %x = arith.addf %a, %a : i32"));
  };
  EXPECT_THAT(with("// expected-error @+1 {{must be floating-point}}"),
              IsEmpty());
  EXPECT_THAT(with("// expected-error-re @below {{operand #{{[0-9]}} must}}"),
              IsEmpty());
  EXPECT_EQ(with("// expected-error @+1 {{something else}}").size(), 1u);
}

TEST(OtherVersions, TheToolIsThatOfARunLine) {
  for (auto [lines, tool] :
       std::initializer_list<std::pair<const char *, const char *>>{
           {"// RUN: mlir-opt %s --a | \\\n// RUN:   FileCheck %s", ""},
           {"// RUN: not --crash mlir-opt %s \\\n// RUN: acme-opt", ""},
           {"// DEFINE: x\n// RUN: %{compile} && rm %t", ""},
           {"func.func @f() attributes {a = \"RUN: acme-opt\"}", ""},
           {"// RUN: mlir-opt %s\r\n// RUN: X=1 not bin/iree-opt %s",
            "iree-opt"},
           {"// RUN: mlir-opt %s | mlir-loop", "mlir-loop"}})
    EXPECT_EQ(projectToolOf(lines), tool) << lines;
}

const std::string kOld =
    inFunction(R"(  %p = tensor.pack %t into %t : tensor<8x?xf32>
  %q = tensor.pack %p into %t : tensor<4xf32>
  %r = arith.addf %a, %a : i32
  %c = arith.constant 4 : index
  affine.for %i = 0 to 4 {
    memref.dealloc %m : memref<4xf32>
  })");

TEST(OtherVersions, AComplaintIsAWarningAndTheRestIsChecked) {
  EXPECT_THAT(problemsIn(kOld), ElementsAre(StartsWith("2: error")));
  EXPECT_THAT(problemsIn(kForeign + kOld),
              ElementsAre("3: warning: tensor.pack: custom op 'tensor.pack' is "
                          "unknown [MLIR 22; this file is for acme-opt]",
                          StartsWith("4: warning: tensor.pack"),
                          StartsWith("5: warning: arith.addf")));
  EXPECT_THAT(
      problemsIn(kForeign + "#old = #gpu.gone<1>\n" +
                 inFunction("  %x = arith.constant {a = #old} 1 : i32")),
      ElementsAre(StartsWith("2: warning: #old")));
}

TEST(OtherVersions, ActionsWorkAroundTheOp) {
  auto unroll = [](const std::string &text) {
    auto change =
        Document(testEngine(), text)
            .transform(text.find("affine.for"), "unroll", {{"factor", 2}});
    return change ? applyEdits(text, change->edits)
                  : toString(change.takeError());
  };
  EXPECT_THAT(unroll(kOld), HasSubstr("has an error at line 2"));
  std::string edited = unroll(kForeign + kOld);
  EXPECT_THAT(edited,
              StartsWith(kForeign + kOld.substr(0, kOld.find("  affine.for"))));
  EXPECT_THAT(edited, HasSubstr("0 to 4 step 2"));
}

/// The text after each fix for the first problem, by title.
std::map<std::string, std::string> fixed(const std::string &text) {
  Marked source(text);
  std::map<std::string, std::string> texts;
  size_t offset = DocumentChecker()
                      .check(testEngine().contexts(), source)
                      .at(0)
                      .range.begin;
  for (const Fix &fix : fixesAt(source, offset))
    texts[fix.title] = applyEdits(text, fix.edits);
  return texts;
}

TEST(QuickFix, OffersTheNearestName) {
  const std::string text =
      "#map = affine_map<(d0) -> (d0)>\nfunc.func private @callee()\n" +
      inFunction(R"(  %size = affine.apply #map(%n)
  %pair:2 = acme.split
  acme.use %pair#1
  scf.for %i = %n to %size step %n {
    func.call @callee() : () -> ()
  }
  cf.br ^next
^next:)");
  for (auto [right, wrong, name] :
       std::initializer_list<std::array<const char *, 3>>{
           {"to %size", "to %sise", "%size"},
           {"use %pair", "use %misspeltpair", "%pair"},
           {"call @callee", "call @calle", "@callee"},
           {"br ^next", "br ^nxt", "^next"},
           {"apply #map", "apply #mpa", "#map"},
           {"affine.apply", "affine.aply", "affine.apply"}})
    EXPECT_EQ(
        fixed(replaceAll(text, right, wrong))["Change to " + std::string(name)],
        text)
        << wrong;
}

TEST(QuickFix, OffersNoNameThatCannotBeUsed) {
  EXPECT_THAT(fixed("func.func @f() {\n^bb0:\n  cf.br ^bb1\n}"), IsEmpty());
  EXPECT_THAT(fixed("func.func private @callee()\nmodule {\n" +
                    inFunction("  func.call @calle() : () -> ()") + "}")
                  .count("Change to @callee"),
              0u);
}

TEST(QuickFix, OffersEachOfTheNearestOps) {
  auto texts = fixed(inFunction("  %x = arith.add %a, %a : i32"));
  EXPECT_TRUE(texts.contains("Change to arith.addi"));
  EXPECT_TRUE(texts.contains("Change to arith.addf"));
}

TEST(QuickFix, AddsATensorTypeOnlyToALoneMemref) {
  for (const char *op :
       {"bufferization.to_tensor %m : memref<4xf32> -> tensor<4xf32>",
        "bufferization.to_tensor %t : tensor<8x?xf32>"})
    EXPECT_THAT(fixed(inFunction(std::string("  %x = ") + op)), IsEmpty());
}

TEST(QuickFix, UpdatesOldSpellings) {
  const std::string head =
      "!row = memref<6xf32, strided<[2]>, 1>\nfunc.func @f(%m: !row, %t: "
      "tensor<6xf32>, %d: tensor<?x?xf32>, "
      "%a: tensor<3x2xf32>, %b: tensor<2x2xf32>, %c0: f32) {\n";
  std::string all;
  for (auto [old, now] :
       std::initializer_list<std::pair<std::string, std::string>>{
           {"%p = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into "
            "%a : tensor<6xf32> -> tensor<3x2xf32>",
            "%p = linalg.pack %t"},
           {"%u = tensor.unpack %a inner_dims_pos = [0] inner_tiles = [2] into "
            "%t : tensor<3x2xf32> -> tensor<6xf32>",
            "%u = linalg.unpack %a"},
           {"%x = linalg.matmul_transpose_a ins(%a, %a : tensor<3x2xf32>, "
            "tensor<3x2xf32>) outs(%b : tensor<2x2xf32>) -> tensor<2x2xf32>",
            "linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, "
            "affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] "
            "ins("},
           {"%y = linalg.matmul_transpose_b {tag} ins(%a, %b : "
            "tensor<3x2xf32>, tensor<2x2xf32>) outs(%a : tensor<3x2xf32>) -> "
            "tensor<3x2xf32>",
            "(m, k)>, affine_map<(m, n, k) -> (n, k)>"},
           {"%v = bufferization.to_tensor %m restrict : !row loc(\"v\")",
            ": !row to tensor<6xf32> loc"},
           {"%w = bufferization.to_memref %t : memref<6xf32>",
            "to_buffer %t : tensor<6xf32> to memref<6xf32>"},
           {"%z = bufferization.to_memref %t : tensor<6xf32> to memref<6xf32>",
            "to_buffer %t : tensor<6xf32> to memref<6xf32>\n"},
           {"%s = tensor.expand_shape %t [[0, 1]] : tensor<6xf32> into "
            "tensor<3x2xf32>",
            "]] output_shape [3, 2] :"},
           {"%e = tensor.expand_shape %d [[0], [1, 2]] : tensor<?x?xf32> into "
            "tensor<?x?x4xf32>",
            "%e_size1 = arith.divui %e_size1_whole, %c4 : index\n  %e = "
            "tensor.expand_shape %d [[0], [1, 2]] output_shape [%e_size0, "
            "%e_size1, 4]"}}) {
    std::map<std::string, std::string> texts =
        fixed(head + "  " + old + "\n  return\n}");
    ASSERT_EQ(texts.size(), 1u) << old;
    EXPECT_THAT(texts.begin()->second, HasSubstr(now));
    EXPECT_THAT(problemsIn(texts.begin()->second), IsEmpty());
    all += "  " + old + "\n";
  }
  std::string updated = fixed(
      head + all + "  return\n}")["Update all 9 old spellings in this file"];
  EXPECT_THAT(updated, HasSubstr("linalg.unpack"));
  EXPECT_THAT(problemsIn(updated), IsEmpty());
}

TEST(Diagnostics, AfterAnyEditsEqualAFreshCheck) {
  std::mt19937 dice(1);
  std::vector<Case> cases = Case::all();
  for (int round = 0; round < 40; ++round) {
    std::string text = round % 2 ? kForeign : "";
    for (const char *name : {"@a", "@b", "@c"})
      text += replaceAll(cases[dice() % cases.size()].text, "@kernel", name);
    text +=
        "func.func private @g(i1)\n" +
        inFunction("  %c = arith.constant true\n  call @g(%c) : (i1) -> ()");
    Marked source(text);
    DocumentChecker checker;
    for (int step = 0; step < 10; ++step) {
      size_t at = dice() % source.text().size();
      std::string moved =
          source.text()
              .substr(dice() % source.text().size(), dice() % 3 * 7)
              .str();
      source.replace({at, std::min(source.text().size(), at + dice() % 4)},
                     moved);
      Marked fresh(source.text().str());
      ASSERT_EQ(
          describe(source, checker.check(testEngine().contexts(), source)),
          describe(fresh,
                   DocumentChecker().check(testEngine().contexts(), fresh)))
          << source.text().str();
    }
  }
}

TEST(Diagnostics, NoneInAnyValidCase) {
  for (const Case &one : Case::all())
    if (one.header("expect") == "apply" &&
        !StringRef(one.name).contains("half-typed") &&
        !StringRef(one.name).contains("broken") &&
        // The tree compares symbols as they are spelt.
        one.name != "inline-call/escaped-name")
      EXPECT_THAT(problemsIn(one.text), IsEmpty()) << one.name;
}

} // namespace
} // namespace mlir::assist
