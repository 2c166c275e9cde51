#include "transforms/tracing/Trace.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace mlir::assist {
namespace {

std::string section(const std::string &title, const std::string &code) {
  return "// -----// IR Dump " + title + " //----- //\n" + code + "\n";
}

std::string function(const std::string &name, const std::string &body) {
  return "func.func @" + name + "(%arg0: i32, %arg1: i32) {\n" + body + "}\n";
}

std::string module(const std::string &code,
                   const std::string &head = "module") {
  std::string text = head + " {\n";
  for (StringRef rest = code; !rest.empty();)
    text += "  " + takeLine(rest).str();
  return text + "}\n";
}

Trace read(std::string dump, std::string source = "") {
  return {std::move(dump), std::move(source),
          [](StringRef dialect) { return dialect != "acme"; }};
}

/// "cse @f changed"
std::vector<std::string> runsOf(const std::string &dump) {
  constexpr const char *kStatuses[] = {"changed", "same", "unknown", "failed"};
  Trace trace = read(dump);
  std::vector<std::string> runs;
  for (const PassRun &run : trace.runs())
    runs.push_back(run.pass.str() + (run.anchor.empty() ? "" : " ") +
                   run.anchor + " " + kStatuses[run.status]);
  return runs;
}

/// The body `after`, with the names of the body `before`.
std::string renamed(const std::string &before, const std::string &after) {
  std::string text = read(section("After A", function("f", before)) +
                          section("After B", function("f", after)))
                         .diff(1)
                         .second.text;
  return StringRef(text).split('\n').second.drop_back(2).str();
}

std::vector<std::string> describe(ArrayRef<Trace::Event> events) {
  std::vector<std::string> words;
  for (const Trace::Event &event : events)
    words.push_back("+~-"[event.kind] + std::to_string(event.run));
  return words;
}

const std::string kOne = "  acme.one\n", kTwo = "  acme.two\n";

TEST(Dump, ReadsEachFormOfBanner) {
  for (auto [title, expected] :
       {std::pair("After CSE (cse)", "cse unknown"),
        {"After CSE Failed (cse)", "cse failed"},
        {"After Tile: tile{sizes={1 2} mode=(a)}", "tile unknown"},
        {"After Tile Failed: tile", "tile failed"},
        {"After (anonymous namespace)::Mine ()",
         "(anonymous namespace)::Mine unknown"},
        {"Before transform", "transform unknown"},
        {"After CSE (cse) ('func.func' operation: @g)", "cse @g unknown"},
        {"After CSE (cse) ('builtin.module' operation)", "cse unknown"}})
    EXPECT_THAT(runsOf(section(title, module(""))), ElementsAre(expected));
  EXPECT_TRUE(isDump("# RUN: at line 1\n" + section("After A", "")));
  EXPECT_FALSE(isDump("// CHECK: " + section("After A", "")));
  EXPECT_FALSE(isDump("// RUN: opt %s\n" + section("After A", "")));
}

TEST(Dump, PiecesAModuleTogetherFromItsFunctions) {
  std::string use = "  acme.use {map = affine_map<(d0) -> (d0)>}\n",
              alias = "#map = affine_map<(d0) -> (d0)>\n",
              g = function("g", "  acme.use {map = #map}\n");
  std::string dump =
      section("After A", alias + module(function("f", kOne) + g)) +
      section("After B", function("g", use)) +
      section("After B", function("f", kTwo)) +
      section("After C", alias + module(function("f", kTwo) + g)) +
      section("After D", function("f", kOne)) +
      section("After E", module(function("f", kOne)));
  std::vector<std::string> expected = {"A unknown",    "B @g same",
                                       "B @f changed", "C same",
                                       "D @f changed", "E changed"};
  EXPECT_EQ(runsOf(dump), expected);
  Trace trace = read(dump);
  EXPECT_EQ(trace.diff(2).first.text, function("f", kOne));
  EXPECT_EQ(trace.diff(5).first.text,
            module(function("f", kOne) + function("g", use)));

  std::string saved =
      kByteOrderMark.str() +
      llvm::join(llvm::to_vector(llvm::split(dump, '\n')), "\r\n");
  EXPECT_EQ(runsOf(saved), expected);
  EXPECT_EQ(read(saved).diff(5).first.text, trace.diff(5).first.text);
}

TEST(Dump, OtherNumbersAreNoChangeButOtherOperandsAre) {
  auto body = [](const std::string &a, const std::string &b,
                 const std::string &uses) {
    return function("f", "  " + a + " = acme.one \"100% \"\n  " + b +
                             " = acme.two\n  acme.use " + uses + "\n");
  };
  std::string first = section("After A", module(body("%7", "%8", "%7, %8")));
  auto second = [&](const std::string &printed) {
    return runsOf(first + section("After B", printed)).back();
  };
  EXPECT_EQ(second(body("%0", "%1", "%0, %1")), "B @f same");
  EXPECT_EQ(second(body("%0", "%1", "%1, %0")), "B @f changed");
  EXPECT_EQ(second(body("%7", "%8", "%8, %7")), "B @f changed");
  EXPECT_EQ(second(body("%7", "%8", "%7, %8\n  acme.more")), "B @f changed");
}

TEST(Dump, ComparesTheFirstModuleWithTheFunctionsBeforeIt) {
  Trace trace = read(section("After A", function("f", kOne)) +
                     section("After A", function("dead", kOne)) +
                     section("After B", module(function("f", kTwo))));
  EXPECT_EQ(trace.diff(2).first.text,
            module(function("f", kOne) + function("dead", kOne)));
}

TEST(Dump, TellsApartOpsOfOneName) {
  std::string f = function("f", kOne + kOne),
              other = function("f", kTwo + kTwo);
  EXPECT_THAT(
      runsOf(section("After A", module(module(f) + module(other))) +
             section("After B", other) + section("After B", f) +
             section("After C", module(other)) +
             section("After D", module(module(f) + module(other)))),
      ElementsAre("A unknown", "B @f same", "B @f same", "C same", "D same"));
}

TEST(Dump, GivesAChangeToThePassBeforeItIfBannersComeFirst) {
  EXPECT_THAT(
      runsOf(section("Before A", module(function("f", kOne))) +
             section("Before B", function("f", kTwo)) +
             section("Before C", function("f", kTwo)) +
             section("Before D", module(function("f", kOne)))),
      ElementsAre("A changed", "B @f same", "C @f changed", "D unknown"));
}

TEST(Dump, PairsTheBannersOfThreadsAndOfNestedPasses) {
  std::string f = function("f", kOne), g = function("g", kOne);
  Trace trace =
      read(section("Before I", module(f + g)) + section("Before A", f) +
           section("Before A", g) + section("After A", function("f", kTwo)) +
           section("After A", g) + section("After I", module(g)));
  ASSERT_EQ(trace.runs().size(), 3u);
  EXPECT_EQ(trace.runs()[1].status, PassRun::Changed);
  EXPECT_EQ(trace.runs()[2].status, PassRun::Unchanged);
  EXPECT_EQ(trace.runs()[2].within, 0u);
  EXPECT_EQ(trace.summarize(0), "-1 acme.one, -1 func.func");
}

TEST(Dump, FindsTheMessageOfAFailure) {
  std::string f = function("f", kOne),
              error = "\x1B[1m/a b.mlir:1:1: \x1B[31merror: \x1B[0mno\n"
                      "func.func @f() {\n^\n";
  // Threads report after all have ended.
  for (const std::string &dump :
       {section("After A", f) + error + section("After B Failed (b)", f),
        section("After A", f) + section("After B Failed (b)", f) + error,
        section("After A", f) + section("Before B (b)", f) + error}) {
    EXPECT_THAT(runsOf(dump), ElementsAre("A @f unknown", "b @f failed"));
    EXPECT_EQ(read(dump).runs()[1].message,
              "/a b.mlir:1:1: error: no\nfunc.func @f() {\n^");
  }
  EXPECT_THAT(runsOf(section("After A", f) + "Stack dump:\n0. opt\n"),
              ElementsAre("A @f unknown", "the next pass failed"));
  // The tool's own output, and a dump that is cut short.
  EXPECT_THAT(runsOf(section("After A", module(f)) +
                     section("After B", module(f)) +
                     module("acme.op {a = \"error: no\"}\n") +
                     section("After C", "module {\n  func.fu")),
              ElementsAre("A unknown", "B same", "C changed"));
}

TEST(StableNames, AnInsertedOpRenumbersNothing) {
  constexpr int kLength = 3000, kPlace = 1500;
  auto add = [](int result, int operand) {
    return "  %" + std::to_string(result) + " = acme.add %" +
           (operand < 0 ? "arg0" : std::to_string(operand)) + ", %arg1\n";
  };
  std::string before, after, expected;
  for (int i = 0; i < kLength; ++i) {
    before += add(i, i - 1);
    if (i == kPlace) {
      after += "  %1500 = acme.neg %1499\n";
      expected += "  %3001 = acme.neg %1499\n";
    }
    after += i < kPlace ? add(i, i - 1) : add(i + 1, i);
    expected += add(i, i == kPlace ? 3001 : i - 1);
  }
  EXPECT_EQ(renamed(before, after), expected);
}

TEST(StableNames, TheFirstOfMergedOpsStays) {
  EXPECT_EQ(renamed("  %a = acme.make\n  acme.one %a\n"
                    "  %b = acme.make\n  acme.two %b\n",
                    "  %0 = acme.make\n  acme.one %0\n  acme.two %0\n"),
            "  %a = acme.make\n  acme.one %a\n  acme.two %a\n");
}

TEST(StableNames, AReplacementTakesTheNameUnlessThatTellsAValue) {
  EXPECT_EQ(renamed("  %c4 = arith.constant 4\n  %sum = arith.addi %arg0, %c4\n"
                    "  %all = arith.muli %sum, %sum\n  return %all, %c4\n",
                    "  %c8 = arith.constant 8\n  %0 = llvm.add %arg0, %c8\n"
                    "  %1 = llvm.mul %0, %0\n  return %1, %c8\n"),
            "  %c8 = arith.constant 8\n  %sum = llvm.add %arg0, %c8\n"
            "  %all = llvm.mul %sum, %sum\n  return %all, %c8\n");
}

TEST(StableNames, HoistedValuesOfOneNameStayApart) {
  auto region = [](const std::string &body) {
    return "  scf.if %arg0 {\n" + body + "  }\n";
  };
  EXPECT_EQ(renamed(region("    %x = acme.a\n    acme.one %x\n") +
                        region("    %x = acme.b\n    acme.two %x\n"),
                    "  %0 = acme.a\n  %1 = acme.b\n" +
                        region("    acme.one %0\n") +
                        region("    acme.two %1\n")),
            "  %x = acme.a\n  %1 = acme.b\n" + region("    acme.one %x\n") +
                region("    acme.two %1\n"));
}

TEST(StableNames, BlocksAndAliasesKeepTheirNames) {
  EXPECT_EQ(
      renamed("  cf.br ^bb1\n^bb1:  // pred: ^bb0\n  cf.br ^bb2\n"
              "^bb2(%0: i32):\n  acme.one %0\n",
              "  cf.br ^bb1\n^bb1(%0: i32):  // pred: ^bb0\n  acme.one %0\n"),
      "  cf.br ^bb2\n^bb2(%0: i32):\n  acme.one %0\n");
  Trace trace =
      read(section("After A", "#map = #a.b<1>\n#map1 = #a.b<2>\n" +
                                  module("acme.one #map\nacme.two #map1\n")) +
           section("After B", "#map = #a.b<2>\n" + module("acme.two #map\n")));
  EXPECT_EQ(trace.diff(1).second.text,
            "#map1 = #a.b<2>\n" + module("acme.two #map1\n"));
}

TEST(StableNames, TheUsersNamesCarryThroughAllPasses) {
  std::string pair = "  %0:2 = \"acme.pair\"(%arg1) : (i32) -> (i32, i32)\n";
  Trace trace = read(
      section("Before A", function("f", pair + "  return %0#1\n")) +
          section("After A", function("f", pair + "  return %0#0\n")) +
          section("After B", module(function("f", pair + "  return %arg0\n"))),
      "func.func @f(%a: i32,\n %b: i32) {\n  // Both.\n"
      "  %min, %max = \"acme.pair\"(%b) : (i32) -> (i32, i32)\n"
      "  func.return %max\n}\n");
  auto [before, after] = trace.diff(1);
  EXPECT_THAT(before.text, HasSubstr("return %min\n"));
  EXPECT_THAT(after.text, HasSubstr("%min, %max = \"acme.pair\"(%b)"));
  EXPECT_THAT(after.text, HasSubstr("return %a\n"));
}

TEST(History, FollowsOneOfSeveralEqualOps) {
  std::string first = "  %0 = acme.add %arg0, %arg0 : i32\n";
  std::string dump =
      section("After A", module(function("f", first) + function("g", first))) +
      section("After B",
              function("f", "  %0 = acme.add %arg0, %arg1 : i32\n"
                            "  %1 = acme.add %arg0, %arg0 : i32\n")) +
      section("After C", function("g", first)) +
      section("After D", function("f", "  %0 = acme.add %arg0, %arg1 : i64\n" +
                                           std::string("  %1 = acme.add %arg0, "
                                                       "%arg0 : i32\n"))) +
      section("After E", module(function("f", first) + function("g", first)));
  Trace trace = read(dump);
  size_t line = StringRef(dump).split("%arg0, %arg1 : i32").first.count('\n');
  EXPECT_THAT(describe(llvm::cantFail(trace.followFromDump(line)).events),
              ElementsAre("+1", "~3", "-4"));
  EXPECT_THAT(llvm::cantFail(trace.followFromDump(line + 1)).events, IsEmpty());
  EXPECT_THAT(describe(llvm::cantFail(trace.followFromDiff(3, true, 1)).events),
              ElementsAre("+1", "~3", "-4"));
  EXPECT_EQ(toString(trace.followFromDump(0).takeError()),
            "there is no op on that line");
  for (StringRef name : {"acme.add", "acme", "acme.*"})
    EXPECT_THAT(describe(trace.eventsOf(name)), ElementsAre("+1", "-4"));
  EXPECT_THAT(trace.eventsOf("acme.ad"), IsEmpty());
}

} // namespace
} // namespace mlir::assist
