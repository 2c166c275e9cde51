#include "transforms/actions/upstream/Pipeline.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include <gmock/gmock.h>

namespace mlir::assist {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string read(StringRef text) {
  llvm::Expected<Pipeline> pipeline = Pipeline::parse(text);
  return pipeline ? pipeline->str() : toString(pipeline.takeError());
}

/// As MLIR prints it, without the options.
std::string built(StringRef text) {
  MLIRContext context;
  auto passes = PassManager::on<ModuleOp>(&context);
  if (llvm::Error error = cantFail(Pipeline::parse(text)).addTo(passes))
    return toString(std::move(error));
  std::string printed;
  llvm::raw_string_ostream os(printed);
  passes.printAsTextualPipeline(os);
  Pipeline pipeline = cantFail(Pipeline::parse(printed));
  for (Pipeline::Step &step : pipeline.steps)
    step.options.clear();
  return pipeline.str();
}

TEST(Pipeline, ReadsBothSpellings) {
  EXPECT_EQ(read("-a --split-input-file --b='x=1 y=2,3' -o out --c=z"),
            "a,b{x=1 y=2,3},c{z}");
  EXPECT_EQ(read("'--a=x y' -b"), "a{x y},b");
  for (StringRef text :
       {"a, f.f(b{p={q}}, c), d", "builtin.module(a,f.f(b{p={q}}),f.f(c),d)",
        "--pass-pipeline='builtin.module(a,f.f(b{p={q}},c),d)'",
        "-pass-pipeline builtin.module(a, f.f(b{p={q}}, c), d)"})
    EXPECT_EQ(read(text), "a,f.f(b{p={q}},c),d");
}

TEST(Pipeline, GivesFlagsForAnotherTool) {
  EXPECT_THAT(cantFail(Pipeline::parse("a{x=1 y},b")).flags(),
              ElementsAre("--a=x=1 y", "--b"));
  EXPECT_THAT(cantFail(Pipeline::parse("a,f.f(b)")).flags(),
              ElementsAre("--pass-pipeline=builtin.module(a,f.f(b))"));
}

TEST(Pipeline, SaysWhatIsWrong) {
  EXPECT_EQ(read("f.f(a"), "the pipeline lacks the ')' of f.f");
  EXPECT_EQ(read("a)"), "the pipeline has a ')' too many");
  EXPECT_EQ(read("a{x"), "the options of a lack their closing brace");
  EXPECT_EQ(read(" "), "the pipeline names no pass");
  EXPECT_THAT(read("--a=x y"), HasSubstr("\"y\" is not a flag"));
  EXPECT_EQ(built("--canonicalise"),
            R"(unknown pass "canonicalise" (did you mean "canonicalize"?))");
  EXPECT_EQ(built("zzzzzzzz"), R"(unknown pass "zzzzzzzz")");
  EXPECT_THAT(built("cse{fast}"), HasSubstr("no such option fast"));
}

TEST(Pipeline, NestsAsMlirOptDoes) {
  EXPECT_EQ(built("--cse --affine-loop-tile=tile-size=2 --symbol-dce"),
            "cse,func.func(affine-loop-tile),symbol-dce");
  EXPECT_EQ(built("func.func(cse)"), "func.func(cse)");
  EXPECT_EQ(built("--affine-loop-unroll"), "any(affine-loop-unroll)");
  EXPECT_THAT(built("--buffer-deallocation-pipeline"),
              HasSubstr("ownership-based-buffer-deallocation"));
}

TEST(Pipeline, ComesFromRunLines) {
  std::vector<std::string> found;
  for (const RunLinePipeline &run : pipelinesOfRunLines(R"(
// RUN: mlir-opt %s -verify-diagnostics | FileCheck %s --check-prefix=A
// RUN: mlir-opt %s -split-input-file -a="x y" \
// RUN:   --mlir-print-local-scope 2>&1 | mlir-opt -b | FileCheck %s -v
// RUN: not acme-opt -o %t -pass-pipeline='builtin.module(f.f(c))' < %s
)"))
    found.push_back(run.tool + " " + run.pipeline.str());
  EXPECT_THAT(found, ElementsAre("mlir-opt a{x y},b", "acme-opt f.f(c)"));
}

} // namespace
} // namespace mlir::assist
