// FileCheck's directives over LSP.

#include "tests/server/Editor.h"

namespace mlir::assist {
namespace {

const std::string kChecks =
    "// CHECK: \"🙂\" [[A:.*]]\n// CHEKC: b\n// CHECK: [[A]]\n";

TEST(Directives, HaveDefinitionsAndRenames) {
  Editor editor;
  editor.open(kChecks);
  Json params = at({2, 12});
  EXPECT_EQ(editor.result("textDocument/definition", params).at(0)["range"],
            makeRange({0, 17}, {0, 18}));
  EXPECT_EQ(editor.result("textDocument/documentHighlight", params).size(), 2u);
  EXPECT_EQ(editor.result("textDocument/prepareRename", params)["placeholder"],
            "A");
  params["context"]["includeDeclaration"] = false;
  EXPECT_EQ(editor.result("textDocument/references", params).size(), 1u);
  params["newName"] = "B";
  EXPECT_EQ(
      editor
          .result("textDocument/rename", params)["documentChanges"][0]["edits"]
          .size(),
      2u);
}

TEST(Directives, HaveQuickFixes) {
  Editor editor;
  editor.open(kChecks);
  Json diagnostics = editor.diagnostics(kUri);
  ASSERT_EQ(diagnostics.size(), 1u);
  Json fix = editor
                 .result("textDocument/codeAction",
                         {{"textDocument", {{"uri", kUri}}},
                          {"range", diagnostics[0]["range"]},
                          {"context", {{"diagnostics", diagnostics}}}})
                 .at(0);
  EXPECT_EQ(fix["title"], "Change to CHECK:");
  EXPECT_EQ(fix["isPreferred"], true);
}

TEST(Directives, OfAHugeTestAreColouredByRange) {
  Editor editor;
  std::string text;
  for (int line = 0; line <= 10'000; ++line)
    text += "// CHECK: 🙂{{a}}\n";
  editor.open(text);
  Json params = {{"textDocument", {{"uri", kUri}}}};
  EXPECT_THAT(editor.request("textDocument/semanticTokens/full", params),
              FailsWith(ErrorCode::RequestCancelled, "ask for a range"));
  params["range"] = makeRange({7, 0}, {7, 5});
  EXPECT_EQ(editor.result("textDocument/semanticTokens/range", params)["data"],
            Json({7, 3, 6, 0, 0, 0, 9, 2, 5, 0, 0, 2, 1, 3, 0, 0, 1, 2, 5, 0}));
}

} // namespace
} // namespace mlir::assist
