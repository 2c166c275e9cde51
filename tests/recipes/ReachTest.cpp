// Actions that take a selection, or reach beyond their function.

#include "tests/recipes/Fixture.h"
#include "tests/recipes/FunctionActions.h"

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

namespace mlir::assist {
namespace {

/// From the start of `from` to the end of `to`, if that is given.
Cursor cursorIn(const std::string &text, const std::string &from,
                const std::string &to = "") {
  size_t begin = text.find(from);
  return {begin, to.empty() ? 0 : text.find(to, begin) + to.size()};
}

/// The edited text or the reason. The recorded step must give the same text,
/// and so must the file with CRLF.
std::string after(const std::string &text, const char *action,
                  const std::string &from, const std::string &to = "",
                  const json &options = nullptr) {
  auto edit = [&](const std::string &input) {
    Document document(functionEngine(), input);
    Cursor cursor = cursorIn(input, from, to);
    auto change = document.transform(cursor, action, options);
    if (!change)
      return toString(change.takeError());
    std::string edited = applyEdits(input, change->edits);
    json step = llvm::cantFail(document.recipeStep(cursor, action, options));
    EXPECT_EQ(runJson(input, {{"steps", {step}}}, functionEngine()).text,
              edited)
        << step;
    return edited;
  };
  std::string edited = edit(text);
  EXPECT_EQ(edit(replaceAll(text, "\n", "\r\n")),
            replaceAll(edited, "\n", "\r\n"));
  return edited;
}

std::string inModule(const std::string &text) {
  return replaceAll("module @m {\n  " + replaceAll(text, "\n", "\n  ") +
                        "\n}\n",
                    "\n  \n", "\n\n");
}

const std::string kBroken = R"(// Half typed.
func.func @broken(%a: f32) {
  %b = arith.adf %a,
})";

const std::string kNorm = R"(// The square of the distance.
func.func @norm(%x: f32, %y: f32) -> f32 {
  %xx = arith.mulf %x, %x : f32
  // Then the other.
  %yy = arith.mulf %y,   %y : f32 // Spaced oddly.
  %sum = arith.addf %xx, %yy : f32
  return %sum : f32
})";

const std::string kOutlinedNorm =
    R"(func.func private @part(%y: f32, %xx: f32) -> f32 {
  // Then the other.
  %yy = arith.mulf %y,   %y : f32 // Spaced oddly.
  %sum = arith.addf %xx, %yy : f32
  return %sum : f32
}

// The square of the distance.
func.func @norm(%x: f32, %y: f32) -> f32 {
  %xx = arith.mulf %x, %x : f32
  %sum = call @part(%y, %xx) : (f32, f32) -> f32
  return %sum : f32
})";

TEST(Reach, ASelectionMovesToANewFunction) {
  auto outline = [](const std::string &text) {
    return after(text, "outline", "  // Then", "%yy : f32");
  };
  EXPECT_EQ(outline(kNorm), kOutlinedNorm);
  for (std::string above : {kBroken + "\n\n", std::string("// RUN: x\n\n"),
                            kBroken + "\n// -----\n"}) {
    EXPECT_EQ(outline(above + kNorm + "\n"), above + kOutlinedNorm + "\n");
  }
  EXPECT_EQ(outline(inModule(kNorm)), inModule(kOutlinedNorm));
  EXPECT_EQ(outline(inModule(inModule(kNorm))),
            inModule(inModule(kOutlinedNorm)));
}

TEST(Reach, ASelectionEndsWithTheLastOpThatItTouches) {
  auto titleUpTo = [](const char *to) {
    Document document(functionEngine(), kNorm);
    MenuEntry entry =
        llvm::cantFail(document.menu(cursorIn(kNorm, "%xx", to))).at(0);
    EXPECT_EQ(entry.kind, "extract");
    EXPECT_EQ(llvm::cantFail(document.tryEntry(entry)).title, entry.title);
    return entry.title;
  };
  EXPECT_EQ(titleUpTo(""), "Outline 1 op");
  EXPECT_EQ(titleUpTo("other.\n  "), "Outline 1 op");
  EXPECT_EQ(titleUpTo("%yy"), "Outline 2 ops");
  EXPECT_EQ(titleUpTo("%sum"), "Outline 3 ops");
}

TEST(Reach, ARecipeSaysWhatIsWrongWithASpan) {
  auto errorOf = [](const std::string &action) {
    return run(kNorm,
               R"({"at": {"name": "%sum"}, "span": 3, "action": ")" + action +
                   "\"}",
               functionEngine())
        .error;
  };
  EXPECT_THAT(errorOf("outline"),
              HasSubstr("the block ends within 3 ops from %sum"));
  EXPECT_EQ(errorOf("unroll"),
            "bad request: step 1: \"span\": unroll works on one op");
}

TEST(Reach, ANewFunctionTakesNoNameThatTheFileHas) {
  std::string text = kNorm + "\n" + replaceAll(kBroken, "broken", "part");
  EXPECT_THAT(after(text, "outline", "%xx"), HasSubstr("call @part_1("));
  EXPECT_EQ(after(text, "outline", "%xx", "", {{"name", "part"}}),
            "this adds @part, which line 10 defines");
  EXPECT_EQ(after(text, "outline", "%xx", "", {{"name", "norm"}}),
            "this adds @norm, which line 2 defines");
}

TEST(Reach, HandlesLeadIntoANewFunction) {
  const char *step =
      R"({"action": "outline", "at": {"op": "arith.mulf"}, "as": "o"})";
  EXPECT_THAT(tagged(kNorm, step, R"({"op": "arith.mulf", "in": "o.function"})",
                     functionEngine()),
              testing::ElementsAre("%xx = arith.mulf", "%yy = arith.mulf"));
  EXPECT_THAT(tagged(kNorm, step, R"("o.call")", functionEngine()),
              testing::ElementsAre("%xx = func.call", "%yy = func.call"));
}

const std::string kTwice =
    R"(func.func private @twice(%v: f32, %unused: i1) -> f32 {
  // No multiplication.
  %double = arith.addf %v,   %v : f32
  return %double : f32
})";

std::string caller(const std::string &name) {
  return "func.func @" + name + R"((%a: f32, %flag: i1) -> f32 {
  %r = call @twice(%a, %flag) : (f32, i1) -> f32 // Once.
  return %r : f32
})";
}

const std::string kInlined = R"(func.func @main(%a: f32, %flag: i1) -> f32 {
  // No multiplication.
  %double = arith.addf %a,   %a : f32 // Once.
  return %double : f32
})";

TEST(Reach, AFunctionIsRemovedAndTheCodeBetweenIsNotRead) {
  std::string top = "// Top.\n\n", between = "\n\n" + kBroken + "\n\n";
  EXPECT_EQ(
      after(top + kTwice + between + caller("main") + "\n", "inline", "call @"),
      top + kBroken + "\n\n" + kInlined + "\n");
  EXPECT_EQ(after(caller("main") + between + kTwice + "\n", "inline", "call @"),
            kInlined + "\n\n" + kBroken + "\n");
  EXPECT_EQ(
      after(inModule(caller("main") + between + kTwice), "inline", "call @"),
      inModule(kInlined + "\n\n" + kBroken));
}

TEST(Reach, AFunctionThatOthersMayUseStays) {
  for (std::string user :
       {caller("other"), replaceAll(kBroken, "%a,", "@twice"),
        std::string("acme.table [@\"twice\"]")}) {
    SCOPED_TRACE(user);
    std::string text = caller("main") + "\n" + kTwice + "\n" + user;
    std::string edited = after(text, "inline", "call @");
    EXPECT_THAT(edited, HasSubstr("%r = arith.addf %a,   %a : f32 // Once."));
    EXPECT_THAT(edited, testing::EndsWith(kTwice + "\n" + user));
    EXPECT_THAT(
        after(text, "careless-inline", "call @"),
        testing::MatchesRegex("this removes @twice, which line 1[012] uses"));
  }
}

TEST(Reach, AMenuPlansWithTheCallee) {
  auto entryWith = [](const std::string &callee) {
    std::string text = caller("main") + "\n" + callee;
    auto menu = llvm::cantFail(
        Document(functionEngine(), text).menu(text.find("call @")));
    std::erase_if(menu, [](auto &entry) { return entry.action != "inline"; });
    return menu.at(0);
  };
  EXPECT_EQ(entryWith(kTwice).title, "Inline @twice");
  EXPECT_EQ(entryWith(kTwice).kind, "inline");
  EXPECT_EQ(entryWith("").refusal, "the body of the callee is not known");
  EXPECT_THAT(entryWith(replaceAll(kTwice, "addf", "adf")).refusal.value_or(""),
              HasSubstr("has an error at line 7"));
}

TEST(Reach, ACalleeChangesWithItsCallers) {
  std::string text = caller("first") + "\n" + kBroken + "\n" + kTwice +
                     "\n// CHECK: @last\n" + caller("last");
  auto dropped = [](std::string text) {
    for (const char *part : {", %unused: i1", ", %flag)", ", i1)"})
      text = replaceAll(text, part,
                        llvm::StringRef(part).ends_with(")") ? ")" : "");
    return text;
  };
  EXPECT_EQ(after(text, "drop-argument", "private"), dropped(text));
  EXPECT_EQ(after(text, "careless-drop-argument", "private"),
            "this changes the signature of @twice, which line 2 uses");

  // With an alias between them, the whole chunk is read.
  text = caller("first") + "\n!real = f32\n" +
         replaceAll(kTwice, " : f32", " : !real");
  EXPECT_EQ(after(text, "drop-argument", "private"), dropped(text));

  text = kTwice + "\nfunc.func @f() {\n  acme.run @twice\n  return\n}";
  EXPECT_EQ(after(text, "drop-argument", "private"),
            "this changes the signature of @twice, which line 7 uses");
}

TEST(Reach, TheMatchesOfARecipeShareTheirCallee) {
  std::string chunk = caller("a") + "\n" + kTwice + "\n" + caller("b") + "\n";
  Outcome outcome = run(chunk + "// -----\n" + chunk,
                        R"({"action": "inline", "at": {"op": "func.call"}})",
                        functionEngine());
  EXPECT_EQ(outcome.error, "");
  EXPECT_EQ(outcome.steps.at(0).applied.size(), 4u);
  EXPECT_THAT(outcome.text, Not(HasSubstr("@twice")));
  EXPECT_EQ(llvm::StringRef(outcome.text).count("// No multiplication."), 4u);
}

TEST(Reach, AHandleBetweenTheFunctionsStaysOnItsOp) {
  Outcome outcome =
      run(kTwice + "\n" + kNorm + "\n" + caller("main") + "\n",
          R"({"action": "select", "at": {"name": "%sum"}, "as": "kept"},
      {"action": "inline", "at": {"op": "func.call"}},
      {"action": "set-attribute", "at": "kept", "options": {"name": "seen"}})",
          functionEngine());
  EXPECT_EQ(outcome.error, "");
  EXPECT_THAT(outcome.text, HasSubstr("%sum = arith.addf %xx, %yy {seen}"));
}

TEST(Reach, ABrokenCalleeCostsOnlyItsOwnCalls) {
  std::string broken = replaceAll(caller("b"), "@twice", "@broken");
  Outcome outcome = run(
      kTwice + "\n" + caller("main") + "\n" + broken + "\n" + kBroken + "\n",
      R"({"action": "inline", "at": {"op": "func.call"}, "optional": true})",
      functionEngine());
  EXPECT_THAT(outcome.text, HasSubstr(kInlined));
  ASSERT_EQ(outcome.steps.at(0).refused.size(), 1u);
  EXPECT_EQ(outcome.steps[0].refused[0].line, 11u);
}

TEST(Reach, ALargeGroupIsCheckedByItsExcerpt) {
  std::string filler = "{\n";
  for (int i = 0; i < 2100; ++i)
    filler += "  %c" + std::to_string(i) + " = arith.constant 0 : i1\n";
  auto filled = [&](const std::string &text) {
    return replaceAll(text, "{\n", filler);
  };
  EXPECT_EQ(after(filled(caller("main")) + "\n" + kBroken + "\n" + kTwice,
                  "inline", "call @"),
            filled(kInlined) + "\n" + kBroken);
}

TEST(Reach, AnActionWithoutOneMayAddNoFunction) {
  EXPECT_THAT(after(kNorm, "careless-outline", "%xx"),
              HasSubstr("declares no reach"));
}

} // namespace
} // namespace mlir::assist
