// What mlir-lsp-server does, also on the input that it gets wrong.

#include "tests/server/Editor.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"

using testing::HasSubstr;

namespace mlir::assist {
namespace {

const std::string kUndeclared =
    "func.func @f() -> i32 {\n  return %missing : i32\n}\n";

/// Text before each token of interest takes more bytes than UTF-16 units.
const std::string kWide =
    R"(module attributes {test.note = "é😀"} { func.func @f(%arg: i32) -> i32 {
  "test.op"() {note = "行列😀 // ----- x"} : () -> () %twice = arith.addi %arg, %arg : i32
  return %twice : i32
} }
)";

struct Dress {
  const char *name, *encoding, *lineBreak, *prefix, *uri;
};

void PrintTo(const Dress &dress, std::ostream *os) { *os << dress.name; }

class StockFeature : public testing::TestWithParam<Dress> {
protected:
  static Json initializeParams() {
    Json params = likeVsCode();
    params["capabilities"]["general"]["positionEncodings"] =
        Json::array({GetParam().encoding});
    return params;
  }

  void open(const std::string &plain) {
    text = GetParam().prefix + replaceAll(plain, "\n", GetParam().lineBreak);
    editor.open(text, uri);
  }

  Position positionOf(const std::string &needle) const {
    LineIndex lines(text);
    bool bytes = GetParam().encoding == llvm::StringRef("utf-8");
    return PositionMap{text, lines, bytes ? Encoding::Utf8 : Encoding::Utf16}
        .toPosition(text.find(needle));
  }

  Editor editor{initializeParams()};
  std::string uri = GetParam().uri, text;
};

INSTANTIATE_TEST_SUITE_P(
    In, StockFeature,
    testing::Values(
        Dress{"Plain", "utf-16", "\n", "", "file:///tests/a.mlir"},
        Dress{"Utf8Untitled", "utf-8", "\n", "", "untitled:Untitled-1"},
        Dress{"CrLfBom", "utf-16", "\r\n", "\xEF\xBB\xBF",
              "file:///x%3ay/a%20b+%c3%a9.mlir"},
        Dress{"DriveLetter", "utf-16", "\r\n", "", "file:///c%3A/a.mlir"},
        Dress{"CrRemote", "utf-8", "\r", "\xEF\xBB\xBF",
              "vscode-remote://ssh%2Bbox/a.mlir"}));

TEST_P(StockFeature, Navigation) {
  open(kWide);
  EXPECT_EQ(editor.diagnostics(uri), Json::array());

  Json hover =
      editor.result("textDocument/hover", at(positionOf("%twice ="), uri));
  EXPECT_THAT(hover, Mentions("arith.addi"));
  EXPECT_EQ(editor.textIn(text, hover["range"]), "%twice");

  Json definition =
      editor.result("textDocument/definition", at(positionOf("%arg,"), uri))
          .at(0);
  EXPECT_EQ(definition["uri"], uri);
  EXPECT_EQ(definition["range"]["start"], Json(positionOf("%arg:")));

  Json references =
      editor.result("textDocument/references", at(positionOf("%arg:"), uri));
  EXPECT_EQ(references.size(), 3u);
  for (const Json &reference : references)
    EXPECT_EQ(editor.textIn(text, reference["range"]), "%arg");

  Json symbol = editor.result("textDocument/documentSymbol", at({}, uri))
                    .at(0)["children"]
                    .at(0);
  EXPECT_EQ(symbol["name"], "f");
  EXPECT_EQ(editor.textIn(text, symbol["selectionRange"]), "@f");

  EXPECT_THAT(editor.result("textDocument/completion",
                            at(positionOf("%arg : i32"), uri)),
              Mentions("\"%arg\""));

  Json params = at(positionOf("%arg,"), uri);
  params["newName"] = "%input";
  EXPECT_EQ(editor.apply(text, editor.result("textDocument/rename", params)),
            replaceAll(text, "%arg", "%input"));
}

TEST_P(StockFeature, DiagnosticWithNoteAndQuickFix) {
  open(replaceAll(kWide, "  return",
                  "  \"test.op\"() {note = \"😀\"} : () -> () %twice = "
                  "arith.constant 1 : i32\n  return"));
  Json diagnostics = editor.diagnostics(uri);
  ASSERT_EQ(diagnostics.size(), 1u);
  EXPECT_THAT(diagnostics[0]["message"], Mentions("redefinition"));
  EXPECT_EQ(diagnostics[0]["range"]["start"],
            Json(positionOf("%twice = arith.constant")));
  Json note = diagnostics[0]["relatedInformation"].at(0)["location"];
  EXPECT_EQ(note["uri"], uri);
  EXPECT_EQ(note["range"]["start"], Json(positionOf("%twice = arith.addi")));

  Json fix = editor
                 .result("textDocument/codeAction",
                         {{"textDocument", {{"uri", uri}}},
                          {"range", diagnostics[0]["range"]},
                          {"context", {{"diagnostics", diagnostics}}}})
                 .at(0);
  EXPECT_EQ(fix["kind"], "quickfix");
  EXPECT_EQ(fix["diagnostics"][0]["range"], diagnostics[0]["range"]);
  Json edit = fix["edit"]["documentChanges"].at(0)["edits"].at(0);
  EXPECT_EQ(edit["range"], makeRange({2, 0}, {2, 0}));
  EXPECT_EQ(
      edit["newText"],
      std::string(
          "  // expected-error @below {{redefinition of SSA value '%twice'}}") +
          GetParam().lineBreak);
}

TEST_P(StockFeature, UnclosedString) {
  open("module {\n  \"test.op\n}\n");
  Json diagnostic = editor.diagnostics(uri).at(0);
  EXPECT_THAT(diagnostic["message"], Mentions("string literal"));
  EXPECT_EQ(diagnostic["range"]["start"]["line"], 1);
}

TEST_P(StockFeature, UnclosedStringAtTheEnd) {
  open("{-# dialect_resources: {\nbuiltin: {a: \"0x0");
  EXPECT_THAT(editor.diagnostics(uri).at(0)["message"],
              Mentions("string literal"));
}

TEST(Chunks, OnlyAWholeLineSeparates) {
  Editor editor;
  const std::string function = "func.func private @f()\n";
  for (const char *marker : {"// -----", "  // -----\t",
                             "// -----// IR Dump After CSE (cse) //----- //"}) {
    editor.open(function + marker + "\n" + function);
    EXPECT_EQ(editor.diagnostics(), Json::array()) << marker;
    editor.change(nullptr, function + marker + "\n" + kUndeclared);
    EXPECT_EQ(editor.diagnostics().at(0)["range"], makeRange({3, 9}, {3, 17}))
        << marker;
  }
  for (const char *other : {"// ------", "  // -----", "// ----- notes",
                            "// see // -----", "module {} // -----"}) {
    editor.open("module {\n" + std::string(other) + "\n}\n");
    EXPECT_EQ(editor.diagnostics(), Json::array()) << other;
  }
}

TEST(Locations, AnErrorIsShownAtItsOp) {
  Editor editor;
  editor.open(R"(func.func @f(%a: f32 loc("/abs/model.py":100:1)) -> i32 {
  return %a : f32 loc(#far)
} loc("/abs/model.py":119:1)
#far = loc("/abs/model.py":120:8)
)");
  Json diagnostic = editor.diagnostics().at(0);
  EXPECT_THAT(diagnostic["message"],
              Mentions("doesn't match function result type"));
  EXPECT_EQ(diagnostic["range"]["start"], Json(Position{1, 2}));
}

TEST(Locations, AreFoundHoweverTheyAreSpaced) {
  Editor editor;
  for (std::string opening : {"loc(", " loc (", "\nloc // Why.\r\n\t("}) {
    editor.open(
        "%c = arith.constant true\nfunc.func @f() {\n  cf.assert %c, \"m\"" +
        opening + "\"/abs/model.py\":120:8)\n  return\n}\n");
    Json diagnostic = editor.diagnostics().at(0);
    EXPECT_THAT(diagnostic["message"], Mentions("defined outside")) << opening;
    EXPECT_EQ(diagnostic["range"]["start"], Json(Position{2, 2})) << opening;
  }
}

TEST(Locations, AreCheckedAndLeadToTheirSource) {
  Editor editor;
  editor.open("%c = arith.constant {origin = loc(\"x\")} 1 : i32 "
              "loc(\"/abs/model.py\":120:8)\n");
  EXPECT_EQ(editor.diagnostics(), Json::array());
  Json source = editor.result("textDocument/definition", at({0, 8})).at(0);
  EXPECT_EQ(source["uri"], "file:///abs/model.py");
  EXPECT_EQ(source["range"]["start"], Json(Position{119, 7}));

  editor.change(nullptr, "%c = arith.constant 1 : i32 loc(#undefined)\n");
  EXPECT_THAT(editor.diagnostics(), Mentions("never defined"));
}

TEST(Bytecode, RoundTripKeepsStringsAndLocations) {
  Editor editor;
  editor.open("module attributes {test.note = \"a // ----- b\"} {\r\n} "
              "loc(\"/abs/model.py\":120:8)\r\n");
  std::string encoded =
      editor.result("mlir/convertToBytecode", {{"uri", kUri}})["output"];
  std::vector<char> bytes;
  ASSERT_FALSE(llvm::errorToBool(llvm::decodeBase64(encoded, bytes)));

  int descriptor = -1;
  llvm::SmallString<128> path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("mlir-assist", "mlirbc",
                                                  descriptor, path));
  llvm::scope_exit remove([&] { EXPECT_FALSE(llvm::sys::fs::remove(path)); });
  llvm::raw_fd_ostream(descriptor, /*shouldClose=*/true)
      .write(bytes.data(), bytes.size());
  std::string text =
      editor.result("mlir/convertFromBytecode",
                    {{"uri", "file://" + path.str().str()}})["output"];
  EXPECT_THAT(text, HasSubstr("\"a // ----- b\""));
  EXPECT_THAT(text, HasSubstr("\"/abs/model.py\":120:8"));
}

TEST(Diagnostics, AreClearedOnClose) {
  Editor editor;
  editor.open(kUndeclared);
  EXPECT_THAT(editor.diagnostics(), Mentions("undeclared"));
  editor.close();
  EXPECT_EQ(editor.diagnostics(), Json::array());
}

TEST(Diagnostics, DocumentsWithOnePathStayApart) {
  Editor editor;
  const std::string others[] = {"git:/tests/a.mlir", "file:///tests/%61.mlir"};
  editor.open(kSum);
  for (const std::string &uri : others) {
    editor.open(kUndeclared, uri);
    EXPECT_THAT(editor.diagnostics(uri), Mentions("undeclared"));
  }
  EXPECT_THAT(editor.result("textDocument/hover", at({1, 3})),
              Mentions("index"));
}

TEST(Diagnostics, CanBeTurnedOffToSaveTheBaseChild) {
  Editor editor(
      likeVsCode(R"({"initializationOptions": {"diagnostics": false}})"));
  editor.open(kSum);
  editor.result("mlir-assist/transform", unrollAt(kLoopLine));
  EXPECT_EQ(editor.child("assist-base"), 0);
  EXPECT_THAT(editor.result("textDocument/hover", at({1, 3})),
              Mentions("index"));
}

} // namespace
} // namespace mlir::assist
