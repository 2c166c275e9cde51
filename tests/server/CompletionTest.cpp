// What is offered as the user types. `|` marks the cursor.

#include "tests/server/Editor.h"

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;

namespace mlir::assist {
namespace {

const std::string kHead = R"(#map = affine_map<(d0) -> (d0)>
!row = tensor<4xf32>
func.func @f(%acc: f32, %zero: f32, %n: index, %m: memref<4xf32>) {
  %n2 = arith.addi %n, %n {note = "é😀"} : index
)";

class Completion : public testing::Test {
protected:
  /// What each item would make of the cursor's line.
  std::vector<std::string> offersIn(std::string text) {
    size_t cursor = text.find('|');
    text.erase(cursor, 1);
    editor.open(text);
    LineIndex lines(text);
    Position position =
        PositionMap{text, lines, Encoding::Utf16}.toPosition(cursor);
    list = editor.result("textDocument/completion", at(position));
    std::vector<std::string> offers;
    for (const Json &item : list.at("items")) {
      Json edit;
      edit["changes"][kUri].push_back(item.at("textEdit"));
      std::string edited = editor.apply(text, edit);
      size_t start = lines.startOf(position.line);
      offers.push_back(
          llvm::StringRef(edited).slice(start, lineEnd(edited, start)).str());
    }
    return offers;
  }

  std::vector<std::string> offers(const std::string &line) {
    return offersIn(kHead + line + "\n}\n");
  }

  Editor editor;
  Json list;
};

TEST_F(Completion, ReplacesWhatIsTyped) {
  const std::pair<const char *, const char *> cases[] = {
      {"ari|", "arith"},
      {"ret|", "return"},
      {"arith.|", "arith.addf"},
      {"%x = |", "%x = arith"},
      {"%x = ari|", "%x = arith"},
      {"%x = arith.|", "%x = arith.addf"},
      {"%x, %y:2 = arith.ad|", "%x, %y:2 = arith.addf"},
      {"%x = \"ari|\"", "%x = \"arith\""},
      {"%x = \"arith.ad|\"", "%x = \"arith.addf\""},
      {"transform.structured.ti|", "transform.structured.tile_using_for"},
      {"scf.execute_region { scf.yi| }", "scf.execute_region { scf.yield }"},
      {"%x = arith.addf %|", "%x = arith.addf %zero"},
      {"%x = arith.addf %acc, %ze|", "%x = arith.addf %acc, %zero"},
      {"%x = arith.addf %acc,\n%ze|", "%zero"},
      {"%x = arith.addf %acc, |", "%x = arith.addf %acc, %zero"},
      {"%x = memref.load %m[%n|]", "%x = memref.load %m[%n2]"},
      {"scf.for %i = %n to %n step %n iter_args(%a = %ze|)",
       "scf.for %i = %n to %n step %n iter_args(%a = %zero)"},
      {"cf.br ^next(%ze|)", "cf.br ^next(%zero)"},
      {"cf.br ^next\n^next:\ncf.br ^ne|", "cf.br ^next"},
      {"%x = arith.cmpi s|", "%x = arith.cmpi slt"},
      {"%x = arith.constant 0 : ind|", "%x = arith.constant 0 : index"},
      {"%x = tensor.empty() : !r|", "%x = tensor.empty() : !row"},
      {"%x = tensor.empty() : !pdl.v|", "%x = tensor.empty() : !pdl.value"},
      {"return {a = \"😀\", b = #m|}", "return {a = \"😀\", b = #map}"},
  };
  for (auto [typed, completed] : cases)
    EXPECT_THAT(offers(typed), Contains(completed)) << typed;
}

TEST_F(Completion, OffersNothingWhereANameIsMadeUp) {
  for (const char *typed : {"%|",
                            "%new|",
                            "%new |",
                            "%a, %|",
                            "%a:2, %b|",
                            "%a:|",
                            "%a,\n%b|",
                            "%ne|w = arith.constant 0 : index",
                            "^|",
                            "^next(%a|)",
                            "^next(%a: memref<4xf32>, %|)",
                            "^next:\n%z|",
                            "scf.for %|",
                            "scf.for unsigned %i|",
                            "affine.for %i|",
                            "scf.forall (%i, %|)",
                            "scf.for %i = %n to %n step %n iter_args(%a|)",
                            "%r = scf.while (%a = %acc, %z|)",
                            "scf.execute_region { %z| }",
                            "}\n#|",
                            "}\n!r|",
                            "}\nfunc.func @g(%|)",
                            "}\nfunc.func @g|"})
    EXPECT_THAT(offers(typed), IsEmpty()) << typed;
}

TEST_F(Completion, OffersNothingInCommentsStringsAndNumbers) {
  for (const char *typed :
       {"// arith.|", "return // %|", "return {a = \"arith.|\"}",
        "\"test.op\"|", "%x = arith.constant 1.|", "return %acc#|"})
    EXPECT_THAT(offers(typed), IsEmpty()) << typed;
}

TEST_F(Completion, LetsEnterEndAFinishedLine) {
  for (const char *typed : {"%x = arith.constant 0 : index|", "return|",
                            "scf.yield|", "return %n|"})
    EXPECT_THAT(offers(typed), IsEmpty()) << typed;
  // So the client has to ask at each key.
  offers("%x = arith.constant 0 : inde|");
  EXPECT_EQ(list["isIncomplete"], true);
  EXPECT_THAT(editor.capabilities, Not(Mentions("CommitCharacters")));
}

TEST_F(Completion, OffersOpsBelowAnError) {
  EXPECT_THAT(offers(")\n%x = ari|"), Contains("%x = arith"));
  EXPECT_THAT(list, Not(Mentions("mlir_assist")));
  EXPECT_THAT(offers(")\n%x = arith.|"), Contains("%x = arith.addf"));
}

TEST_F(Completion, OffersTheValuesInScopeNearestFirst) {
  EXPECT_THAT(offers(R"(%pair:2 = acme.split %acc : f32
scf.for %i = %n to %n step %n {
  %gone = arith.negf %acc : f32
}
%half = arith.addf %acc,
%r = acme.loop %k in %n {
  %own = acme.use %|
})"),
              ElementsAre("  %own = acme.use %k", "  %own = acme.use %half",
                          "  %own = acme.use %pair#0",
                          "  %own = acme.use %pair#1", "  %own = acme.use %n2",
                          "  %own = acme.use %m", "  %own = acme.use %n",
                          "  %own = acme.use %zero", "  %own = acme.use %acc"));
  EXPECT_LT(list["items"][0]["sortText"], list["items"][1]["sortText"]);
  EXPECT_EQ(list["items"][2]["detail"], "%pair:2 = acme.split %acc : f32");
}

TEST_F(Completion, FindsAFarValueInALongFunction) {
  std::string body;
  for (int number = 0; number < 1000; ++number)
    body += "%v" + std::to_string(number) + " = acme.make\n";
  EXPECT_EQ(offers(body + "acme.use %|, %n").front(), "acme.use %v999, %n");
  EXPECT_EQ(list["isIncomplete"], true);
  EXPECT_THAT(offers(body + "acme.use %zr|, %n"),
              ElementsAre("acme.use %zero, %n"));
}

TEST_F(Completion, OffersSymbols) {
  const std::string others =
      "module @kernels {\n  acme.kernel @run(%a: f32) {\n  }\n}\n"
      "memref.global @weights : memref<4xf32>\n";
  EXPECT_THAT(
      offersIn(others + kHead + "call @|"),
      UnorderedElementsAre("call @f", "call @weights", "call @kernels"));
  EXPECT_THAT(offersIn(others + kHead + "acme.launch @kernels::@r|"),
              ElementsAre("acme.launch @kernels::@run"));
}

TEST_F(Completion, OffersUnknownDialectsAsTheFileUsesThem) {
  const std::string used = "%a = acme.add %n {k = #acme.fast} : !acme.t<4>\n"
                           "// acme.commented\n\"acme.mul\"() : () -> ()\n";
  EXPECT_THAT(offers(used + "%b = acme.|"),
              UnorderedElementsAre("%b = acme.add", "%b = acme.mul"));
  EXPECT_THAT(offers(used + "%b = ac|"),
              IsSupersetOf({"%b = acme", "%b = acc"}));
  EXPECT_THAT(offers(used + "acme.add : !acme.|"),
              ElementsAre("acme.add : !acme.t"));
  EXPECT_THAT(offers(used + "acme.add : !r|"), Contains("acme.add : !row"));
  EXPECT_THAT(offers(used + "%b = arith.cmpi s|"),
              Contains("%b = arith.cmpi slt"));
}

TEST_F(Completion, GivesAnOpItsSummary) {
  offers("%x = arith.|");
  EXPECT_THAT(list, Mentions("\"detail\":\"integer addition operation\""));
}

TEST_F(Completion, WorksWithCrLfAndAByteOrderMark) {
  std::string head = "\xEF\xBB\xBF" + replaceAll(kHead, "\n", "\r\n");
  EXPECT_THAT(offersIn(head + "return %ze|\r\n}"), Contains("return %zero"));
  EXPECT_THAT(offersIn(head + "%ze|\r\n}"), IsEmpty());
  EXPECT_THAT(offersIn("\xEF\xBB\xBF"
                       "func.f|"),
              Contains("\xEF\xBB\xBF"
                       "func.func"));
}

} // namespace
} // namespace mlir::assist
