// Each chunk of the .mlir files here is a case: a text, an edit of it, and
// what the report must say.
//
//     // case: Name
//     // edit: OLD => NEW      replaces the first OLD in the code
//     // input: 1, 2x3         as --input; also tolerance, function and
//                              exactness, and assume: no-alias
//     // expect: REGEX

#include "transforms/execution/Compare.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/actions/Engine.h"
#include "transforms/execution/Lowering.h"
#include "transforms/execution/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <gmock/gmock.h>

namespace mlir::assist {
namespace {

struct Case {
  std::vector<std::string> lines(StringRef key) const {
    std::vector<std::string> values;
    for (StringRef line : llvm::split(header, '\n'))
      if (line.consume_front("// ") && line.consume_front(key) &&
          line.consume_front(": "))
        values.push_back(line.str());
    return values;
  }

  std::string header, code;
};

void PrintTo(const Case &one, std::ostream *os) { *os << one.lines("case")[0]; }

std::vector<Case> readCases() {
  std::vector<Case> cases;
  for (const char *name :
       {"values", "inputs", "faults", "files", "floats", "memory"}) {
    auto file =
        llvm::MemoryBuffer::getFile(Twine(CASES_DIR "/") + name + ".mlir");
    for (StringRef chunk : llvm::split((*file)->getBuffer(), "\n// -----\n")) {
      auto [header, code] = chunk.ltrim().split("\n\n");
      cases.push_back({header.str(), code.str()});
    }
  }
  return cases;
}

std::string reportOn(StringRef before, StringRef after, const Case &one) {
  CompareOptions options;
  options.inputs = one.lines("input");
  for (const std::string &text : one.lines("tolerance"))
    options.tolerance = std::stod(text);
  for (const std::string &text : one.lines("call-limit"))
    options.callLimit = std::stod(text);
  for (const std::string &name : one.lines("exactness"))
    options.guarantee =
        llvm::cantFail(Guarantee::fromJson({{"exactness", name}}, {}));
  options.guarantee.assumesNoAlias = !one.lines("assume").empty();
  auto pairs =
      pairFunctions(before, after, llvm::join(one.lines("function"), ""));
  if (!pairs)
    return llvm::toString(pairs.takeError());

  DialectRegistry registry;
  registerUpstreamDialects(registry);
  Comparer comparer(registry, options);
  nlohmann::json functions = nlohmann::json::array();
  for (const FunctionPair &pair : *pairs)
    functions.push_back(describeFindings(comparer.compare(pair)));
  return combineResults(functions)["report"];
}

class Execution : public testing::TestWithParam<Case> {};

TEST_P(Execution, Reports) {
  const Case &one = GetParam();
  std::string after = one.code;
  for (const std::string &edit : one.lines("edit")) {
    auto [from, to] = StringRef(edit).split(" => ");
    ASSERT_THAT(after, testing::HasSubstr(from.str()));
    after.replace(after.find(from), from.size(), to);
  }
  std::string report = reportOn(one.code, after, one);
  ASSERT_FALSE(one.lines("expect").empty());
  for (const std::string &pattern : one.lines("expect"))
    EXPECT_THAT(report, testing::ContainsRegex(pattern));

  auto asOnWindows = [](StringRef text) {
    return "\xEF\xBB\xBF" + llvm::join(llvm::split(text.rtrim(), '\n'), "\r\n");
  };
  EXPECT_EQ(reportOn(asOnWindows(one.code), asOnWindows(after), one), report);
}

INSTANTIATE_TEST_SUITE_P(, Execution, testing::ValuesIn(readCases()),
                         testing::PrintToStringParamName());

TEST(Timing, TellsTheCompilerWhichBuffersAreApart) {
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  Lowering lowering(registry);
  Kernel kernel = llvm::cantFail(Kernel::parse(
      lowering.context,
      {"f", "func.func @f(%n: index, %a: memref<2x2xf32> {llvm.noalias}, "
            "%b: memref<2xf32>, %t: tensor<2xf32>) { return }"}));
  llvm::cantFail(lowering.toLLVM(*kernel.module, kernel.signature, Build::Timed,
                                 /*watchOperands=*/false));
  auto entry = kernel.module->lookupSymbol<FunctionOpInterface>(kEntryName);
  std::vector<unsigned> marked;
  for (unsigned i = 0; i < entry.getNumArguments(); ++i)
    if (entry.getArgAttr(i, "llvm.noalias"))
      marked.push_back(i);
  // The data pointer is the second field of a memref.
  EXPECT_THAT(marked, testing::ElementsAre(2, 14));
}

TEST(Timing, AddsNoCopyToAPackWhoseTilesFit) {
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  Lowering lowering(registry);
  Kernel kernel = llvm::cantFail(Kernel::parse(
      lowering.context,
      {"f",
       R"(func.func @f(%t: tensor<8x64xf32>, %out: tensor<2x8x4xf32>) -> tensor<2x8x4xf32> {
  %strip = tensor.extract_slice %t[0, 8] [8, 8] [1, 1] : tensor<8x64xf32> to tensor<8x8xf32>
  %packed = linalg.pack %strip outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4]
      into %out : tensor<8x8xf32> -> tensor<2x8x4xf32>
  return %packed : tensor<2x8x4xf32>
})"}));
  llvm::cantFail(lowering.toLLVM(*kernel.module, kernel.signature, Build::Timed,
                                 /*watchOperands=*/false));
  EXPECT_EQ(kernel.module->lookupSymbol("memrefCopy"), nullptr);
}

TEST(Timing, IsClearOnlyOutsideTheNoise) {
  Timing::Samples steady{1, 0.99, 1.01};
  EXPECT_TRUE((Timing{steady, {2, 1.9, 2.1}}.isClear()));
  EXPECT_TRUE((Timing{steady, {0.5, 0.4, 0.6}}.isClear()));
  EXPECT_FALSE((Timing{steady, {2, 0.9, 3}}.isClear()));
  EXPECT_FALSE((Timing{steady, {1.03, 1.02, 1.04}}.isClear()));
}

TEST(Timing, IsInTheSummary) {
  Findings findings{.function = "f", .verdict = Verdict::Same, .inputs = 3};
  findings.timing = {{0.2, 0.19, 0.21}, {0.0016, 0.0015, 0.0017}, 5};
  EXPECT_EQ(describeFindings(findings)["summary"],
            "@f: same on 3 inputs; 200 ms -> 1.6 ms, 125x faster");
  std::swap(findings.timing->before, findings.timing->after);
  EXPECT_THAT(describeFindings(findings)["summary"].get<std::string>(),
              testing::EndsWith("125x slower"));
}

} // namespace
} // namespace mlir::assist
