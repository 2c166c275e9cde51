// Selectors, the rules of a step, mistakes, and recording.

#include "tests/recipes/Fixture.h"

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;
using testing::StartsWith;

namespace mlir::assist {
namespace {

const std::string kNest =
    R"(func.func @nest(%m: memref<?x?xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %outer = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> f32 {
    %inner = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> f32 {
      memref.store %b, %m[%i, %j] : memref<?x?xf32>
      scf.yield %b : f32
    }
    scf.yield %inner : f32
  }
  return
}
)";
const std::string kUnrollAll =
    R"({"action": "unroll", "at": {"op": "scf.for"})";
const char *kOuter = "%outer = scf.for", *kInner = "%inner = scf.for",
           *kSum = "%sum = scf.for";

TEST(Selector, TakesEveryOpThatMeetsAllItsKeys) {
  auto select = [](const char *at) {
    return tagged(kNest + sumOf(10), "", at);
  };
  EXPECT_THAT(select(R"({"op": "scf.for"})"),
              ElementsAre(kOuter, kInner, kSum));
  EXPECT_THAT(select(R"({"op": "scf.for", "in": "@nest"})"),
              ElementsAre(kOuter, kInner));
  EXPECT_THAT(select(R"({"op": "scf.for", "innermost": true})"),
              ElementsAre(kInner, kSum));
  EXPECT_THAT(select(R"({"op": "scf.for", "nth": 3})"), ElementsAre(kSum));
  EXPECT_THAT(select(R"({"op": ["memref.store", "arith.addf"]})"),
              ElementsAre("memref.store", "%next = arith.addf"));
  EXPECT_THAT(select(R"({"name": "%j"})"), ElementsAre(kInner));
  EXPECT_THAT(select(R"({"line": 4})"), ElementsAre(kOuter));
}

TEST(Selector, ReachesOpsOutsideFunctions) {
  std::string text =
      "module @m {\n  memref.global @g : memref<4xf32>\n" + sumOf(10) + "}\n";
  auto tag = [&](const std::string &at) {
    return run(text, kUnrollAll + R"(}, {"action": "set-attribute", "at": )" +
                         at + R"(, "options": {"name": "app.x"}})")
        .text;
  };
  EXPECT_THAT(tag(R"({"op": "builtin.module"})"),
              StartsWith("module @m attributes {app.x} {"));
  EXPECT_THAT(tag(R"({"line": 2})"), HasSubstr("memref<4xf32> {app.x}\n"));
}

TEST(Selector, SeesWhatEarlierStepsMade) {
  EXPECT_THAT(tagged(sumOf(10), kUnrollAll + "}", R"({"op": "scf.for"})"),
              ElementsAre("%sum_main = scf.for", kSum));
}

TEST(Selector, WithNoMatchFailsAndSuggestsASpelling) {
  EXPECT_THAT(tagged(kNest, "", R"({"op": "sfc.for"})"),
              ElementsAre(HasSubstr("did you mean \"scf.for\"")));
  EXPECT_THAT(tagged(kNest, "", R"({"in": "@nets"})"),
              ElementsAre(HasSubstr("did you mean \"@nest\"")));
  EXPECT_THAT(
      tagged(kNest, "", R"({"line": 99})"),
      ElementsAre(StartsWith("refused: step 1 (set-attribute): no op")));
}

TEST(Step, TakesInnerOpsFirst) {
  Outcome outcome = run(kNest, kUnrollAll + R"(, "options": {"factor": 2}})");
  ASSERT_THAT(outcome.steps.at(0).applied, SizeIs(2));
  EXPECT_EQ(outcome.steps[0].applied[0].line, 5u);
  EXPECT_EQ(outcome.steps[0].applied[1].line, 4u);
  EXPECT_EQ(llvm::StringRef(outcome.text).count("memref.store"), 9u);
}

TEST(Step, ARefusalFailsTheRecipeUnlessOptional) {
  std::string text = sumOf(10, "a") + sumOf(0, "b");
  std::string first = R"({"action": "unroll", "at": {"in": "@a"}}, )";
  Outcome outcome = run(text, first + kUnrollAll + "}");
  EXPECT_EQ(outcome.error,
            "refused: step 2 (unroll): line 17: %sum never runs");
  EXPECT_EQ(outcome.text, text);

  outcome = run(text, kUnrollAll + R"(, "optional": true})");
  EXPECT_EQ(outcome.text,
            run(sumOf(10, "a"), kUnrollAll + "}").text + sumOf(0, "b"));
  ASSERT_THAT(outcome.steps.at(0).refused, SizeIs(1));
  EXPECT_EQ(outcome.steps[0].refused[0].line, 17u);
}

TEST(Step, CodeThatDoesNotParseIsReported) {
  std::string text = sumOf(10, "a") + replaceAll(sumOf(10), "addf", "adf");
  EXPECT_THAT(run(text, kUnrollAll + "}").error, HasSubstr("error at line 20"));

  Outcome outcome = run(text, kUnrollAll + R"(, "optional": true}, )" +
                                  kUnrollAll + R"(, "optional": true})");
  EXPECT_THAT(outcome.steps.at(0).applied, SizeIs(1));
  EXPECT_THAT(outcome.steps.at(1).unparsed, ElementsAre(HasSubstr("line 20")));

  // It cannot hide a match.
  outcome = run(sumOf(10) + "func.func @g() { oops }", kUnrollAll + "}");
  EXPECT_EQ(outcome.error, "");
  EXPECT_THAT(outcome.steps.at(0).unparsed, SizeIs(1));
}

TEST(Step, RepeatsUntilNothingChangesOrALimit) {
  std::string repeat = kUnrollAll + R"(, "options": {"factor": 2},
                                       "optional": true, "repeat": true})";
  Outcome outcome = run(sumOf(16) + sumOf(2, "b"), repeat);
  EXPECT_THAT(outcome.text, testing::Not(HasSubstr("scf.for")));
  EXPECT_THAT(outcome.steps.at(0).applied, SizeIs(5));
  EXPECT_THAT(run(kNest, repeat).error, HasSubstr("reached its limit"));
}

TEST(Step, RepeatFusesOneOperandInEachRound) {
  auto sumOfTerms = [](int count) {
    const std::string type = "tensor<4xf32>",
                      outs = ") outs(%a : " + type + ")";
    std::string text = "func.func @f(%a: " + type + ") -> " + type + " {\n";
    std::string terms, types, arguments;
    for (int i = 0; i < count; ++i) {
      std::string number = std::to_string(i), comma = i ? ", " : "";
      text += "  %t" + number + " = linalg.exp ins(%a : " + type + outs +
              " -> " + type + "\n";
      terms += comma + "%t" + number;
      types += comma + type;
      arguments += "%x" + number + ": f32, ";
    }
    return text + "  %r = linalg.map ins(" + terms + " : " + types + outs +
           " (" + arguments +
           "%out: f32) {\n    linalg.yield %x0 : f32\n  }\n" +
           "  return %r : " + type + "\n}\n";
  };
  const char *step = R"({"action": "fuse-elementwise", "at": {"name": "%r"},
                         "optional": true, "repeat": true})";
  Outcome outcome = run(sumOfTerms(30), step);
  ASSERT_EQ(outcome.error, "");
  EXPECT_THAT(outcome.steps.at(0).applied, SizeIs(30));
  EXPECT_THAT(outcome.text, testing::Not(HasSubstr("linalg.exp")));
  EXPECT_THAT(run(sumOfTerms(120), step).error,
              HasSubstr("limit of 100 rounds"));
}

TEST(Step, ManyMatchesGiveWhatEachGivesAlone) {
  std::string text, expected;
  for (int trips = 1; trips < 40; ++trips) {
    std::string function = sumOf(trips, "f" + std::to_string(trips));
    text += function;
    expected += run(function, kUnrollAll + "}").text;
  }
  EXPECT_EQ(run(text, kUnrollAll + "}").text, expected);
}

TEST(Recipe, GivesTheSameHoweverTheFileIsSaved) {
  const char *steps = R"(
      {"action": "unroll", "at": {"line": 5}, "as": "u"},
      {"action": "set-attribute", "at": "u.epilogue", "options": {"name": "é"}},
      {"action": "set-attribute", "at": {"line": 1}, "options": {"name": "x"}})";
  std::string (*variants[])(std::string) = {
      [](std::string text) { return replaceAll(text, "\n", "\r\n"); },
      [](std::string text) { return replaceAll(text, "\n", "\r"); },
      [](std::string text) { return replaceAll(text, "  ", "\t"); },
      [](std::string text) { return replaceAll(text, "total", "合計😀"); },
      [](std::string text) { return "\xEF\xBB\xBF" + text; },
      [](std::string text) { return text.substr(0, text.size() - 1); }};
  Outcome plain = run(sumOf(10), steps);
  ASSERT_EQ(plain.error, "");
  for (auto vary : variants)
    EXPECT_EQ(run(vary(sumOf(10)), steps).text, vary(plain.text));
}

TEST(Recipe, AMistakeNamesItsStepAndTheNearestSpelling) {
  const std::pair<const char *, const char *> mistakes[] = {
      {R"({"action": "unrol", "at": {}})",
       R"("action": unknown action "unrol" (did you mean "unroll"?))"},
      {R"({"action": "unroll", "at": {}, "optinal": true})",
       R"(unknown key "optinal" (did you mean "optional"?))"},
      {R"({"action": "unroll", "at": {"inermost": true}})",
       R"("at": unknown key "inermost" (did you mean "innermost"?))"},
      {R"({"action": "unroll", "at": {}, "options": {"facter": 2}})",
       R"("options": unknown option "facter" (did you mean "factor"?))"},
      {R"({"action": "unroll", "at": "u.epilog"})",
       R"("at": no earlier step has a handle "u.epilog" (did you mean "u.epilogue"?))"},
      {R"({"action": "unroll", "at": {"in": "sum"}})", R"(is written "@sum")"},
      {R"({"action": "unroll", "at": {"name": "sum"}})", R"(mean "%sum")"},
      {R"({"action": "unroll", "at": {"line": 0}})", "at least 1, not 0"},
      {R"({"action": "unroll", "at": {"op": [1]}})", R"("op" must be)"},
      {R"({"action": "unroll", "at": {"op": ["acme.any", "scf.fro"]}})",
       R"(the dialect scf has no op "scf.fro" (did you mean "scf.for"?))"},
      {R"({"action": "unroll", "at": {}, "as": "a.b"})", R"("as" must be)"},
      {R"({"action": "unroll", "at": {}, "repeat": true})", "optional"},
      {R"({"action": "unroll"})", R"("at" is missing)"},
      {R"({"action": "select", "at": {}})", R"("as" is missing)"},
      {R"("unroll")", "expected an object"}};
  for (auto [step, message] : mistakes)
    EXPECT_THAT(run("", kUnrollAll + R"(, "as": "u"}, )" + step).error,
                AllOf(StartsWith("bad request: step 2: "), HasSubstr(message)));
  EXPECT_THAT(runJson("", json::array()).error, HasSubstr("\"steps\""));
}

TEST(SetAttribute, TakesMlirSyntaxAndSparesInherentAttributes) {
  auto set = [](const std::string &text, const char *name, const char *value) {
    return runJson(text,
                   {{"steps",
                     {{{"action", "set-attribute"},
                       {"at", {{"name", "%sum"}}},
                       {"options", {{"name", name}, {"value", value}}}}}}});
  };
  std::string once = set(sumOf(10), "app.stages", "1 : i32").text;
  EXPECT_EQ(once,
            replaceAll(sumOf(10), "  }\n", "  } {app.stages = 1 : i32}\n"));
  EXPECT_EQ(set(once, "app.stages", "[2]").text,
            replaceAll(once, "1 : i32", "[2]"));
  Outcome again = set(once, "app.stages", "1 : i32");
  EXPECT_EQ(again.error, "");
  EXPECT_THAT(again.steps.at(0).applied, SizeIs(0));

  EXPECT_THAT(set(once, "a", "fast").error, StartsWith("bad request: step 1"));
  EXPECT_THAT(set(once, "a", "1 2").error, StartsWith("bad request: step 1"));
  EXPECT_THAT(set(once, "unsignedCmp", "unit").error, StartsWith("refused"));
  EXPECT_THAT(set(once, "linalg.oops", "unit").error, StartsWith("refused"));
}

TEST(Recording, AnInnerRecipeMeansTheTextAtItsStart) {
  std::string first = kUnrollAll + R"(, "options": {"factor": 4}})";
  std::string unrolled = run(sumOf(43), first).text;
  size_t line =
      llvm::StringRef(unrolled).split("%sum = ").first.count('\n') + 1;
  for (const std::string &at : {R"({"line": )" + std::to_string(line) + "}",
                                std::string(R"({"name": "%sum_main"})")}) {
    std::string second =
        R"({"action": "unroll", "options": {"factor": 2}, "at": )" + at + "}";
    Outcome byHand = run(unrolled, second);
    ASSERT_EQ(byHand.error, "");
    EXPECT_EQ(run(sumOf(43),
                  first + R"(, {"steps": [{"steps": []}, )" + second + "]}")
                  .text,
              byHand.text);
    // The outer recipe's steps still mean the original.
    EXPECT_THAT(
        run(sumOf(43), R"({"steps": [)" + first + "]}, " + second).error,
        HasSubstr("step 2 (unroll)"));
  }
  EXPECT_THAT(run(sumOf(43), first + R"(, {"steps": 1})").error,
              HasSubstr("the recipe after step 1: \"steps\" must be a list"));
}

TEST(Recording, ReplaysToTheSameText) {
  const std::string twins =
      "module {\n" + sumOf(40) + "}\nmodule {\n" + sumOf(43) + "}\n";
  for (const std::string &original :
       {sumOf(43), kNest, twins, sumOf(40) + "// -----\n" + sumOf(43),
        sumOf(40, "a") + sumOf(43, "\"b c\"")}) {
    SCOPED_TRACE(original);
    Document document(sharedEngine(), original);
    json steps;
    // The last loop is, from the second time on, one that an action made.
    for (int factor : {8, 2}) {
      size_t offset = document.text().rfind("scf.for");
      json options = {{"factor", factor}};
      steps.push_back(
          llvm::cantFail(document.recipeStep(offset, "unroll", options)));
      Change change =
          llvm::cantFail(document.transform(offset, "unroll", options));
      for (const TextEdit &edit : llvm::reverse(change.edits))
        document.replace(edit.range, edit.text);
    }
    EXPECT_EQ(runJson(original, {{"steps", steps}}).text, document.text().str())
        << steps;
  }
}

} // namespace
} // namespace mlir::assist
