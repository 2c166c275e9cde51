// Refactorings over LSP, for clients of differing abilities.

#include "tests/server/Editor.h"

using testing::HasSubstr;
using testing::Not;

namespace mlir::assist {
namespace {

Json firstAction(Editor &editor) {
  editor.open(kSum);
  return editor.result("textDocument/codeAction", menuAt(kLoopLine)).at(0);
}

/// What mlir-assist/transform makes of `kSum` for the first menu entry.
std::string unrolled() {
  Editor editor;
  std::string text =
      editor.apply(kSum, editor.result("mlir-assist/transform",
                                       firstAction(editor)["data"])["edit"]);
  EXPECT_NE(text, kSum);
  return text;
}

/// Runs a Command and answers the server's workspace/applyEdit with `outcome`.
std::pair<Reply, Json> execute(Editor &editor, const Json &command,
                               Json outcome) {
  int id = editor.send(
      "workspace/executeCommand",
      {{"command", command["command"]}, {"arguments", command["arguments"]}});
  Json request = editor.waitFor("workspace/applyEdit");
  editor.sendBytes(encodeFrame(
      makeResponse(request["id"], Reply::success(std::move(outcome)))));
  return {editor.waitForReply(id), request["params"]["edit"]};
}

TEST(CodeAction, ResolvesToAVersionedEditThatParses) {
  Editor editor;
  Json action = firstAction(editor);
  EXPECT_EQ(action["kind"], "refactor.rewrite.unroll");
  EXPECT_FALSE(action.contains("edit"));
  Json edit = editor.result("codeAction/resolve", action)["edit"];
  EXPECT_EQ(edit["documentChanges"][0]["textDocument"],
            (Json{{"uri", kUri}, {"version", 1}}));
  EXPECT_EQ(editor.apply(kSum, edit), unrolled());

  editor.change(nullptr, editor.apply(kSum, edit));
  EXPECT_EQ(editor.diagnostics(), Json::array());
  EXPECT_THAT(editor.request("codeAction/resolve", action),
              FailsWith(ErrorCode::ContentModified, ""));
  EXPECT_THAT(editor.request("mlir-assist/transform", action["data"]),
              FailsWith(ErrorCode::ContentModified, ""));
}

TEST(CodeAction, UsesTheCommandWithoutResolve) {
  Editor editor(likeVsCode(
      R"({"capabilities": {"textDocument": {"codeAction": {"resolveSupport": null}}}})"));
  Json command = firstAction(editor)["command"];
  auto [reply, edit] = execute(editor, command, {{"applied", true}});
  EXPECT_TRUE(reply.result.contains("handles"));
  EXPECT_EQ(editor.apply(kSum, edit), unrolled());
  EXPECT_THAT(execute(editor, command,
                      {{"applied", false}, {"failureReason", "read-only"}})
                  .first,
              FailsWith(ErrorCode::RequestFailed, "read-only"));
}

TEST(CodeAction, IsABareCommandWithoutLiterals) {
  Editor editor(likeVsCode(R"({"capabilities": {"textDocument": null}})"));
  EXPECT_EQ(editor.capabilities["codeActionProvider"], true);
  EXPECT_EQ(
      editor.apply(
          kSum,
          execute(editor, firstAction(editor), {{"applied", true}}).second),
      unrolled());
}

TEST(CodeAction, CarriesItsEditWithoutResolveAndApplyEdit) {
  Editor editor(likeVsCode(
      R"({"capabilities": {"workspace": null, "textDocument": {"codeAction": {"dataSupport": null}}}})"));
  Json edit = firstAction(editor)["edit"];
  EXPECT_TRUE(edit["changes"].contains(kUri));
  EXPECT_EQ(editor.apply(kSum, edit), unrolled());
}

TEST(CodeAction, HonoursOnly) {
  Editor editor;
  editor.open(kSum);
  auto offers = [&](const std::string &kind) {
    return !editor
                .result("textDocument/codeAction",
                        menuAt(kLoopLine, R"({"only": [")" + kind + "\"]}"))
                .empty();
  };
  for (const char *kind :
       {"", "refactor", "refactor.rewrite", "refactor.rewrite.unroll"})
    EXPECT_TRUE(offers(kind)) << kind;
  for (const char *kind :
       {"quickfix", "refactor.inline", "refactor.rewrite.unr"})
    EXPECT_FALSE(offers(kind)) << kind;
}

TEST(CodeAction, ShowsNearMissesOnlyOnRequest) {
  const Json invoked = menuAt(
      kSliceLine,
      R"({"triggerKind": 1, "only": ["refactor.rewrite.fuse-producer-yield-all"]})");
  Editor editor;
  editor.open(kPartialLoop);
  Json action = editor.result("textDocument/codeAction", invoked).at(0);
  EXPECT_THAT(action["title"].get<std::string>(),
              HasSubstr(action["disabled"]["reason"].get<std::string>()));
  EXPECT_THAT(editor.result("textDocument/codeAction",
                            menuAt(kSliceLine, R"({"triggerKind": 2})")),
              Not(Mentions("disabled")));

  Editor simpler(likeVsCode(
      R"({"capabilities": {"textDocument": {"codeAction": {"disabledSupport": null}}}})"));
  simpler.open(kPartialLoop);
  EXPECT_EQ(simpler.result("textDocument/codeAction", invoked), Json::array());
}

TEST(CodeAction, RefactoringsComeLastAndOnlyOnRequest) {
  Editor editor;
  editor.open(kSum);
  auto menu = [&](const char *context) {
    return editor.result("textDocument/codeAction", menuAt(kLoopLine, context));
  };
  Json bulb = menu(R"({"triggerKind": 2})"), asked = menu("{}");
  EXPECT_THAT(bulb, Not(Mentions("to-generic-form")));
  ASSERT_GT(asked.size(), bulb.size());
  EXPECT_TRUE(std::equal(bulb.begin(), bulb.end(), asked.begin()));
  EXPECT_THAT(asked, Mentions("refactor.rewrite.to-generic-form"));
  EXPECT_THAT(asked, Not(Mentions("to-custom-form")));

  EXPECT_THAT(editor.result("mlir-assist/list", at({kLoopLine, 2})),
              Mentions("to-generic-form"));
  EXPECT_THAT(
      editor.result("mlir-assist/list", {{"textDocument", {{"uri", kUri}}}}),
      Not(Mentions("to-generic-form")));
  EXPECT_THAT(editor.result("textDocument/hover", at({kLoopLine, 12})),
              Not(Mentions("Write in generic form")));
}

TEST(CodeAction, UnusedValuesAreFadedOnlyByAClientThatCan) {
  const std::string text = "func.func @f(%x: f32) {\n"
                           "  %y = arith.negf %x : f32\n"
                           "  %z = call @g() : () -> f32\n"
                           "  return\n}\n"
                           "func.func private @g() -> f32\n";
  Editor editor(likeVsCode(R"({"capabilities": {"textDocument":
      {"publishDiagnostics": {"tagSupport": {"valueSet": [1, 2]}}}}})"));
  editor.open(text);
  Json found = editor.diagnostics();
  ASSERT_EQ(found.size(), 1U) << found;
  EXPECT_EQ(found[0]["range"], makeRange({1, 2}, {1, 4}));
  EXPECT_EQ(found[0]["severity"], 4);
  EXPECT_EQ(found[0]["tags"], Json::array({1}));

  Editor plain;
  plain.open(text);
  EXPECT_EQ(plain.diagnostics(), Json::array());
}

TEST(CodeAction, BrokenCodeHasNoneButListSaysWhy) {
  Editor editor;
  editor.open(replaceAll(kSum, "%acc, %x", "%acc, %typo"));
  EXPECT_EQ(editor.result("textDocument/codeAction", menuAt(kLoopLine)),
            Json::array());
  EXPECT_THAT(editor.request("mlir-assist/list", at({kLoopLine, 2})),
              FailsWith(ErrorCode::RequestFailed, "undeclared"));
}

TEST(CodeAction, QuickFixesAndRefactoringsAreMerged) {
  Editor editor;
  editor.open(kSum + "// -----\nbroken\n");
  Json params = menuAt(kLoopLine);
  params["context"]["diagnostics"] = editor.diagnostics();
  Json actions = editor.result("textDocument/codeAction", params);
  EXPECT_EQ(actions.at(0)["kind"], "quickfix");
  EXPECT_EQ(actions.at(1)["kind"], "refactor.rewrite.unroll");
  EXPECT_EQ(editor.result("codeAction/resolve", actions[0]), actions[0]);
}

TEST(Transform, HandlesAreRangesInTheEditedText) {
  for (const char *encoding : {"utf-8", "utf-16"}) {
    Json params = likeVsCode();
    params["capabilities"]["general"]["positionEncodings"] =
        Json::array({encoding});
    Editor editor(params);
    std::string text = replaceAll(
        "// 行列\n" + replaceAll(kSum, "  }\n", "  } {note = \"é😀\"}\n"), "\n",
        "\r\n");
    editor.open(text);
    Json result =
        editor.result("mlir-assist/transform", unrollAt(kLoopLine + 1));
    text = editor.apply(text, result["edit"]);
    for (const char *handle : {"main", "epilogue"})
      EXPECT_THAT(editor.textIn(text, result["handles"][handle].at(0)),
                  testing::MatchesRegex("%sum[a-z_]* = scf.for .*😀\"\\}"));
    editor.change(nullptr, text);
    EXPECT_EQ(editor.diagnostics(), Json::array());
  }
}

TEST(Transform, ErrorCodesTellRefusalsFromMistakes) {
  Editor editor;
  editor.open(kSum);
  auto transform = [&](const char *patch) {
    Json params = unrollAt(kLoopLine);
    params.merge_patch(Json::parse(patch));
    return editor.request("mlir-assist/transform", params);
  };
  EXPECT_THAT(transform(R"({"action": "unrol"})"),
              FailsWith(ErrorCode::InvalidParams, "unrol"));
  EXPECT_THAT(transform(R"({"options": {"factor": "x"}})"),
              FailsWith(ErrorCode::InvalidParams, "factor"));
  EXPECT_THAT(transform(R"({"position": {"line": 1}})"),
              FailsWith(ErrorCode::RequestFailed, ""));
}

TEST(List, AnExhaustiveOneAgreesWithTransformOnEveryAction) {
  Editor editor;
  editor.open(replaceAll(kSum, "constant 10 ", "constant 20 "));
  Json params = at({kLoopLine, 2});
  EXPECT_THAT(editor.result("mlir-assist/list", params),
              testing::Not(Mentions("unroll-full")));
  params["exhaustive"] = true;
  Json entries = editor.result("mlir-assist/list", params);
  EXPECT_THAT(entries, Mentions("Unroll fully, 20 iterations"));
  EXPECT_THAT(entries, Mentions("Set an attribute (%sum)"));
  EXPECT_THAT(entries, Mentions("Run canonicalize,cse"));

  for (const Json &action : editor.result("mlir-assist/actions", nullptr)) {
    params["action"] = action["id"];
    Reply reply = editor.request("mlir-assist/transform", params);
    auto entry = llvm::find_if(entries, [&](const Json &entry) {
      return entry["action"] == action["id"];
    });
    if (entry == entries.end())
      EXPECT_THAT(reply,
                  FailsWith(ErrorCode::RequestFailed, "needs the cursor on"));
    else if (entry->contains("refusal"))
      EXPECT_THAT(reply, FailsWith(ErrorCode::RequestFailed,
                                   (*entry)["refusal"].get<std::string>()));
  }
}

TEST(List, EntriesAreTransformParameters) {
  Editor editor;
  editor.open(kSum + kPartialLoop);
  Json entries =
      editor.result("mlir-assist/list", {{"textDocument", {{"uri", kUri}}}});
  EXPECT_THAT(entries, Mentions("\"refusal\""));
  for (Json entry : entries) {
    entry["textDocument"]["uri"] = kUri;
    Reply reply = editor.request("mlir-assist/transform", entry);
    EXPECT_EQ(reply.error.has_value(), entry.contains("refusal")) << entry;
  }
  EXPECT_THAT(editor.result("mlir-assist/actions", nullptr),
              Mentions("\"name\":\"factor\""));
}

} // namespace
} // namespace mlir::assist
