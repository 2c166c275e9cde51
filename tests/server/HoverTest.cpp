// Previews, as editors get them.

#include "tests/server/Editor.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

namespace mlir::assist {
namespace {

std::string hoverOnLoop(Editor &editor) {
  // The worker's start, and then its work, could each miss a hover.
  std::string text;
  for (int tries = 0; tries < 100 && text.find("Unroll") > 2; ++tries)
    text = editor.result("textDocument/hover",
                         at({kLoopLine, 11}))["contents"]["value"];
  return text;
}

TEST(Hover, ShowsAPreviewAboveTheOpsSummary) {
  Editor editor;
  editor.open(kSum);
  std::string text = hoverOnLoop(editor);
  EXPECT_THAT(text, testing::MatchesRegex(
                        "\\*\\*Unroll by 4.*10 iterations.*Also: Unroll by 2.*"
                        "```diff\n-%sum = .*```\n\n---.*scf.for.*"));
  EXPECT_LE(StringRef(text).split("\n```\n").first.count('\n'), 13u);
  EXPECT_THAT(text, Not(HasSubstr("command:")));
}

TEST(Hover, UsersTextStaysText) {
  Editor editor;
  editor.open(
      replaceAll(replaceAll(kSum, "%sum", "%_sum_"), "Running", "````"));
  std::string text = hoverOnLoop(editor);
  EXPECT_THAT(text, HasSubstr("(%\\_sum\\_)"));
  EXPECT_THAT(text,
              testing::ContainsRegex("\n`{6}diff\n.*// ```` total.*\n`{6}\n"));
}

TEST(Hover, IsPlainForAClientWithoutMarkdown) {
  Editor editor(likeVsCode(R"({"initializationOptions": {"hoverCommands": true},
      "capabilities": {"textDocument": {"hover": null}}})"));
  editor.open(kSum);
  std::string text = hoverOnLoop(editor);
  EXPECT_THAT(text, StartsWith("Unroll by 4 with epilogue (%sum)\n"));
  EXPECT_THAT(text, HasSubstr("\n+%sum_main = scf.for"));
  EXPECT_THAT(text, HasSubstr("Generic Form:\n%"));
  EXPECT_THAT(text, Not(HasSubstr("`")));
}

std::string hoverIn(Editor &editor, Position position, StringRef kind) {
  Json contents =
      editor.result("textDocument/hover", at(position)).at("contents");
  EXPECT_EQ(contents["kind"], kind.str());
  return contents["value"];
}

TEST(Hover, NamesAndStringsStayText) {
  Editor editor;
  editor.open(kMarkedUp + "\"x.[d](command:x)\"() : () -> ()\n");
  auto hover = [&](Position at) { return hoverIn(editor, at, "markdown"); };
  EXPECT_EQ(hover({0, 2}),
            "``````mlir\n#note = \"``` [a](command:x)\"\n``````");
  EXPECT_THAT(
      hover({3, 14}),
      StartsWith(
          "```mlir\n%p : !llvm.struct<\"` [b](command:x) `\", (i32)>\n```"));
  EXPECT_THAT(hover({2, 20}), HasSubstr("```mlir\nfunc.func private @\"[c]"));
  EXPECT_THAT(hover({7, 2}), StartsWith("x.\\[d\\](command:x): "));
}

TEST(Hover, ANameIsPlainForAClientWithoutMarkdown) {
  Editor editor(
      likeVsCode(R"({"capabilities": {"textDocument": {"hover": null}}})"));
  editor.open(kSum);
  EXPECT_EQ(hoverIn(editor, {7, 30}, "plaintext"),
            "%x : f32\nDefined on line 7:\n%x = memref.load %data[%i] : "
            "memref<10xf32>");
}

TEST(Hover, ItsLinksAskForTheSameEdit) {
  Editor editor(
      likeVsCode(R"({"initializationOptions": {"hoverCommands": true}})"));
  editor.open(kSum);
  std::string text = hoverOnLoop(editor);
  for (StringRef link :
       {"[Apply](command:mlir-assist.applyTransformation?",
        "[Open diff](command:mlir-assist.previewTransformation?"}) {
    StringRef query =
        StringRef(text).split('\n').first.split(link).second.split(')').first;
    std::string arguments;
    for (size_t i = 0; i < query.size(); i += query[i] == '%' ? 3 : 1)
      arguments +=
          query[i] == '%' ? llvm::fromHex(query.substr(i + 1, 2))[0] : query[i];
    Json params = Json::parse(arguments).at(0);
    EXPECT_EQ(params["textDocument"]["version"], 1);
    EXPECT_EQ(
        editor.result("mlir-assist/transform", params)["edit"],
        editor.result("mlir-assist/transform", unrollAt(kLoopLine))["edit"]);
  }
}

TEST(Hover, ItsLinksCanBeDecodedTwice) {
  Editor editor(
      likeVsCode(R"({"initializationOptions": {"hoverCommands": true}})"));
  Json params = at({kLoopLine, 11});
  params["textDocument"] = {{"uri", "file:///a%20b.mlir"},
                            {"languageId", "mlir"},
                            {"version", 1},
                            {"text", kSum}};
  editor.notify("textDocument/didOpen", params);
  params["textDocument"] = {{"uri", "file:///a%20b.mlir"}};
  std::string text;
  for (int tries = 0; tries < 100 && text.find("Unroll") > 2; ++tries)
    text = editor.result("textDocument/hover", params)["contents"]["value"];
  EXPECT_THAT(text, HasSubstr("a%5Cu002520b.mlir"));
}

TEST(Hover, ASettingTurnsPreviewsOffAndOn) {
  Editor editor(
      likeVsCode(R"({"initializationOptions": {"hoverPreviews": false}})"));
  editor.open(kSum);
  auto configure = [&](bool on) {
    editor.notify("workspace/didChangeConfiguration",
                  {{"settings", {{"mlir-assist", {{"hoverPreviews", on}}}}}});
  };
  EXPECT_THAT(editor.result("textDocument/hover", at({kLoopLine, 11})),
              Mentions("scf.for"));
  EXPECT_EQ(editor.child("assist-worker"), 0);
  configure(true);
  EXPECT_THAT(hoverOnLoop(editor), HasSubstr("Unroll"));
  configure(false);
  EXPECT_THAT(editor.result("textDocument/hover", at({kLoopLine, 11})),
              Not(Mentions("Unroll")));
}

} // namespace
} // namespace mlir::assist
