// The comments of lit tests: FileCheck's directives, and `expected-*`.

#include "mlir/IR/Diagnostics.h"
#include "tests/core/Support.h"
#include "transforms/recipes/Runner.h"
#include "transforms/support/LineDiff.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include <gmock/gmock.h>
#include <random>

using testing::HasSubstr;

namespace mlir::assist {
namespace {

std::string textOrError(llvm::Expected<std::string> edited) {
  return edited ? *edited : "error: " + toString(edited.takeError());
}

std::string applied(const std::string &action, const std::string &text) {
  return textOrError(Case{"", "// action: " + action}.apply(text));
}

std::string runRecipe(const std::string &text, const char *steps) {
  RecipeResult result =
      llvm::cantFail(Document(testEngine(), text)
                         .runRecipe({{"steps", nlohmann::json::parse(steps)}}));
  return result.refusal ? "error: " + *result.refusal
                        : applyEdits(text, result.edits);
}

std::vector<std::string> commentsWith(StringRef part, StringRef text) {
  std::vector<std::string> found;
  for (StringRef comment : commentsIn(text))
    if (comment.contains(part))
      found.emplace_back(comment.rtrim());
  return found;
}

std::vector<StringRef> codeLinesOf(StringRef text) {
  std::vector<StringRef> lines = splitLines(text);
  for (StringRef &line : lines)
    line = line.split("//").first.trim();
  return lines;
}

/// What --verify-diagnostics says, given the code that gets each remark.
std::string verifyRemarks(const std::string &text,
                          const std::map<std::string, std::string> &remarks) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, "a"), {});
  MLIRContext context(MLIRContext::Threading::DISABLED);
  std::string complaints;
  llvm::raw_string_ostream os(complaints);
  SourceMgrDiagnosticVerifierHandler verifier(sources, &context, os);
  std::vector<StringRef> lines = codeLinesOf(text);
  for (const auto &[remark, code] : remarks) {
    auto line = llvm::find(lines, code);
    if (line == lines.end())
      return "no line is " + code;
    emitRemark(FileLineColLoc::get(&context, "a", line - lines.begin() + 1, 1),
               remark);
  }
  return succeeded(verifier.verify()) ? "" : complaints;
}

/// The lines of ops that a case's edit neither changes nor copies.
std::vector<size_t> lastingLines(StringRef before, StringRef after) {
  llvm::Regex opName("[a-z]+\\.[a-z_]+");
  std::vector<StringRef> was = codeLinesOf(before), now = codeLinesOf(after);
  std::vector<size_t> lasting;
  SmallVector<StringRef, 1> name;
  for (auto [number, line] : llvm::enumerate(was))
    if (opName.match(line, &name) && !line.contains("yield") &&
        llvm::count(was, line) == 1 && llvm::count(now, line) == 1 &&
        after.count(name[0]) <= before.count(name[0]))
      lasting.push_back(number);
  return lasting;
}

void forEachEditedCase(
    function_ref<void(const Case &, StringRef edited, std::mt19937 &)> test) {
  for (const Case &one : Case::all()) {
    auto edited = llvm::expectedToOptional(one.apply(one.text));
    if (!edited || StringRef(one.text).contains("expected-"))
      continue;
    SCOPED_TRACE(one.name);
    std::mt19937 random(one.text.size());
    test(one, *edited, random);
  }
}

TEST(Directives, KeepTheirOrderInEveryCase) {
  forEachEditedCase([](const Case &one, StringRef, std::mt19937 &random) {
    // In the body of an unknown attribute, `//` starts no comment.
    if (one.name == "inline-alias/unknown-body-of-two-lines")
      return;
    const char *tags[] = {"CHECK", "CHECK-NEXT", "AVX2", "low-SAME"};
    std::string text;
    for (auto [number, line] : llvm::enumerate(splitLines(one.text))) {
      std::string directive =
          llvm::formatv("// {0}: § {1}\n", tags[random() % 4], number);
      unsigned place = random() % 3;
      text += place == 0 ? directive + line.str()
              : place == 1 && !line.contains("//")
                  ? line.rtrim().str() + " " + directive
                  : line.str();
    }
    std::string edited = textOrError(one.apply(text));
    EXPECT_EQ(commentsWith("§", edited), commentsWith("§", text)) << edited;
  });
}

const std::string kPrints = R"(func.func @main() { // <- here
  // TAG: 11
  %first = arith.constant 11 : i32
  vector.print %first : i32
  // TAG: 22
  %second = arith.constant 22 : i32
  vector.print %second : i32
  return
}
)";

TEST(Directives, MayHaveAnyPrefix) {
  for (std::string tag : {"CHECK", "SM80", "lowered", "Foo_1-COUNT-2",
                          "CHECK{LITERAL}", "see: CHECK"}) {
    std::string text = replaceAll(kPrints, "TAG", tag);
    EXPECT_EQ(commentsWith(":", applied("run-pass", text)),
              commentsWith(":", text));
  }
  std::string declared =
      "// RUN: FileCheck %s --check-prefixes=one,NOTE\n" +
      replaceAll(replaceAll(kPrints, "TAG: 11", "one: 11"), "TAG", "NOTE");
  EXPECT_EQ(commentsWith(":", applied("run-pass", declared)),
            commentsWith(":", declared));
}

const std::string kInvariant = R"(func.func @f(%m: memref<8xf32>, %x: f32) {
  // ABOVE
  affine.for %i = 0 to 8 { // <- here
    // FIRST
    %v = affine.load %m[%i] : memref<8xf32>
    // SECOND
    %sq = arith.mulf %x, %x : f32
    %p = arith.mulf %v, %sq : f32
    affine.store %p, %m[%i] : memref<8xf32>
  }
  return
}
)";

TEST(Directives, StayBehindWhileProseTravels) {
  auto hoist = [](const std::string &tag) {
    return applied("hoist-invariants",
                   replaceAll(replaceAll(kInvariant, "FIRST", tag + ": load"),
                              "SECOND", tag + ": square"));
  };
  EXPECT_THAT(hoist("TODO"), HasSubstr("// TODO: square\n  %sq ="));
  EXPECT_THAT(hoist("CHECK"), HasSubstr("// CHECK: square\n    %p ="));
}

TEST(Expectations, KeepTheirTargetsInEveryCase) {
  size_t count = 0;
  forEachEditedCase([&](const Case &one, StringRef plain,
                        std::mt19937 &random) {
    // A callee stays once it has an expectation, and its lines are then copied.
    if (one.action() == "inline-call" &&
        plain.count("func.func") < StringRef(one.text).count("func.func"))
      return;
    std::vector<StringRef> lines = splitLines(one.text),
                           code = codeLinesOf(one.text);
    std::vector<size_t> lasting = lastingLines(one.text, plain);
    // A line of the case, or else an expectation and the line that it means.
    std::vector<std::pair<bool, size_t>> rows;
    for (size_t line = 0; line < lines.size(); ++line)
      rows.emplace_back(false, line);
    for (size_t line : lasting) {
      auto at = llvm::find(rows, std::pair(false, line)) + random() % 2;
      rows.emplace(random() % 2 ? at : rows.begin() + random() % rows.size(),
                   true, line);
    }
    std::string text;
    std::map<std::string, std::string> remarks;
    for (ptrdiff_t row = 0; row < std::ssize(rows); ++row) {
      auto [isExpectation, line] = rows[row];
      if (!isExpectation) {
        text += lines[line];
        continue;
      }
      ptrdiff_t distance =
          llvm::find(rows, std::pair(false, line)) - rows.begin() - row;
      std::string to = (distance > 0 ? "+" : "") + std::to_string(distance);
      if (std::abs(distance) == 1 && random() % 2)
        to = distance > 0 ? "below" : "above";
      std::string remark = "<" + std::to_string(line) + ">";
      text += "// expected-remark@" + to + " {{" + remark + "}}\n";
      remarks[remark] = code[line];
    }
    ASSERT_EQ(verifyRemarks(text, remarks), "");
    std::string edited = textOrError(one.apply(text));
    EXPECT_EQ(verifyRemarks(edited, remarks), "") << text << edited;
    count += remarks.size();
  });
  EXPECT_GT(count, 300u);
}

TEST(Expectations, KeepTheirWordingNextToTheirTarget) {
  std::string text =
      replaceAll(kInvariant, "FIRST", "expected-remark@below {{load}}");
  text = replaceAll(text, "SECOND", "expected-remark@+1 {{square}}");
  text = replaceAll(text,
                    "    %p =", "    // expected-note@above {{x}}\n    %p =");
  EXPECT_THAT(applied("hoist-invariants", text),
              HasSubstr("  // expected-remark@+1 {{square}}\n"
                        "  %sq = arith.mulf %x, %x : f32\n"
                        "  // expected-note@above {{x}}\n"));
}

TEST(Expectations, ReachAcrossTheStepsAndFunctionsOfARecipe) {
  std::string function = replaceAll(kInvariant, "@f", "@g");
  function = replaceAll(function, "%sq = arith.mulf", "%sq = arith.addf");
  std::string text = "// expected-remark@+19 {{sum}}\n" + kInvariant +
                     function + "// expected-remark@-18 {{square}}\n";
  std::map<std::string, std::string> remarks = {
      {"square", "%sq = arith.mulf %x, %x : f32"},
      {"sum", "%sq = arith.addf %x, %x : f32"}};
  ASSERT_EQ(verifyRemarks(text, remarks), "");
  const char *steps = R"([
      {"action": "hoist-invariants", "at": {"op": "affine.for"}},
      {"action": "unroll", "at": {"op": "affine.for"}}])";
  std::string edited = runRecipe(text, steps);
  EXPECT_EQ(verifyRemarks(edited, remarks), "") << edited;
  EXPECT_EQ(runRecipe(replaceAll(text, "\n", "\r\n"), steps),
            replaceAll(edited, "\n", "\r\n"));
}

TEST(Expectations, PassToTheOpThatDoesTheWork) {
  std::string text = R"(func.func @f(%m: memref<8xf32>, %x: f32) {
  // expected-remark@below {{fill}}
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>) // <- here
  return
}
)";
  EXPECT_THAT(applied("vectorize", text),
              HasSubstr("@below {{fill}}\n  vector.transfer_write"));
  EXPECT_THAT(applied("generalize", text),
              HasSubstr("@below {{fill}}\n  linalg.generic"));
}

TEST(Expectations, RefuseToLoseTheirTarget) {
  std::string text =
      replaceAll(kInvariant, "ABOVE", "expected-remark@below {{loop}}");
  EXPECT_EQ(applied("unroll-full", text),
            "error: this would remove loop %i, at which the comment "
            "expected-remark@below {{loop}} points");
}

} // namespace
} // namespace mlir::assist
