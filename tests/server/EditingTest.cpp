// The editing features over LSP, and `mlir-assist check`.

#include "server/protocol/Uri.h"
#include "tests/server/Cli.h"

using testing::HasSubstr;

namespace mlir::assist {
namespace {

const std::string kHalfTyped = R"(func.func @editing(%a: i32) -> i32 {
  %größe = "
  %x = arith.addi %a, : i32
  %less = arith.cmpi slt, %x, %a : i32
  return %x : i32
}
)";

TEST(Editing, NavigatesBelowABrokenLine) {
  Editor editor;
  editor.open(kHalfTyped);
  Json params = at({4, 10});
  EXPECT_EQ(editor.result("textDocument/definition", params).at(0)["range"],
            makeRange({2, 2}, {2, 4}));
  EXPECT_EQ(
      editor.result("textDocument/prepareRename", params),
      Json({{"range", makeRange({4, 9}, {4, 11})}, {"placeholder", "%x"}}));
  Json highlights = editor.result("textDocument/documentHighlight", params);
  ASSERT_EQ(highlights.size(), 3u);
  EXPECT_EQ(highlights[0]["kind"], 3);
  EXPECT_EQ(highlights[1]["kind"], 2);
  params["context"]["includeDeclaration"] = false;
  EXPECT_EQ(editor.result("textDocument/references", params).size(), 2u);
  params["newName"] = "a";
  EXPECT_THAT(editor.request("textDocument/rename", params),
              FailsWith(ErrorCode::RequestFailed, "%a is taken"));
  params.erase("newName");
  EXPECT_THAT(editor.request("textDocument/rename", params),
              FailsWith(ErrorCode::InvalidParams, "newName"));
}

TEST(Editing, GivesStructureAndHints) {
  Editor editor(likeVsCode(
      R"({"capabilities": {"textDocument": {"documentSymbol": null}}})"));
  editor.open(kSum);
  EXPECT_EQ(editor.result("textDocument/documentSymbol", at({}))
                .at(0)["location"]["range"],
            makeRange({0, 10}, {0, 14}));
  EXPECT_EQ(
      editor.result("textDocument/foldingRange", at({})),
      Json::parse(
          R"([{"startLine": 0, "endLine": 10}, {"startLine": 4, "endLine": 8}])"));
  Json params = at({});
  params["positions"] = {Position{6, 28}};
  EXPECT_EQ(
      editor.textIn(kSum, editor.result("textDocument/selectionRange", params)
                              .at(0)["parent"]["range"]),
      "[%i]");
  params["range"] = makeRange({0, 0}, {12, 0});
  Json hints = editor.result("textDocument/inlayHint", params);
  ASSERT_EQ(hints.size(), 2u) << hints;
  EXPECT_EQ(hints[0]["label"], "10 iterations");
  EXPECT_EQ(hints[1]["position"], Json(Position{6, 6}));
}

TEST(Editing, OffersTheNearestNameFirst) {
  Editor editor;
  std::string text = replaceAll(kSum, "yield %next", "yield %nxet");
  editor.open(text);
  Json diagnostics = editor.diagnostics();
  Json fix = editor
                 .result("textDocument/codeAction",
                         menuAt(8, Json({{"diagnostics", diagnostics}}).dump()))
                 .at(0);
  EXPECT_EQ(fix["isPreferred"], true);
  EXPECT_EQ(editor.apply(text, fix["edit"]), kSum);
}

using Workspace = Cli;

TEST_F(Workspace, HasTheSymbolsOfFilesAndOfUnsavedText) {
  std::filesystem::create_directories(directory / "größe 1");
  std::filesystem::create_directories(directory / ".git");
  write("größe 1/b.mlir", "\xEF\xBB\xBF"
                          "acme.func @summary(%a: i1)\r\n");
  write(".git/c.mlir", kSum);
  Json params = likeVsCode();
  params["rootUri"] = fileUri(directory.string());
  Editor editor(params);
  auto found = [&](const char *query) {
    std::string names;
    for (const Json &symbol :
         editor.result("workspace/symbol", {{"query", query}}))
      names += symbol["name"].get<std::string>() + " ";
    return names;
  };
  EXPECT_EQ(found("@sum"), "sum summary ");
  EXPECT_EQ(
      editor.result("workspace/symbol", {{"query", "smry"}}).at(0)["location"],
      Json({{"uri", fileUri((directory / "größe 1/b.mlir").string())},
            {"range", makeRange({0, 10}, {0, 18})}}));
  editor.open(replaceAll(kSum, "@sum", "@sum2"),
              fileUri((directory / "a.mlir").string()));
  std::filesystem::remove(directory / "größe 1/b.mlir");
  EXPECT_EQ(found("sum"), "sum2 ");
}

using Check = Cli;

TEST_F(Check, PrintsDiagnosticsAsACompilerDoes) {
  EXPECT_EQ(run("check a.mlir").status, 0);
  std::filesystem::create_directories(directory / "my tests");
  write("my tests/b.mlir", "\xEF\xBB\xBF"
                           "acme.use %a\r\n");
  Outcome outcome = run("check .");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              testing::EndsWith("./my tests/b.mlir:1:10: error: use of "
                                "undeclared SSA value name '%a'\n"
                                "acme.use %a\n         ^~\n"));
  EXPECT_THAT(shell("cat my*/b.mlir | '" MLIR_ASSIST_PATH "' check -").out,
              HasSubstr("<stdin>:1:10: error"));
}

TEST_F(Check, AWarningPassesAndAnUnreadableFileDoesNot) {
  write("a.mlir", "// RUN: acme-opt %s\n" + replaceAll(kSum, "addf", "gone"));
  Outcome outcome = run("check a.mlir");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("a.mlir:9:13: warning: "));
  outcome = run("check missing.mlir a.mlir");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot read missing.mlir"));
  EXPECT_THAT(outcome.out, HasSubstr("warning"));
}

} // namespace
} // namespace mlir::assist
