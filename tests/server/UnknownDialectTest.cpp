// What the stock features do in a document with dialects that are not loaded.

#include "tests/server/Editor.h"

namespace mlir::assist {
namespace {

const std::string kKernel =
    R"(acme.kernel public @k(%src: !acme.buffer<4xf32>, %n: index) -> f32 {
  %x = acme.load %src[%n] {mode = #other.cached} // größe
      : !acme.buffer<4xf32> -> f32
  %y = arith.addf %x, %x : f32
  acme.return %y : f32
}
// -----
func.func @second() {
  acme.barrier
  return
}
)";

constexpr int kError = 1, kHint = 4;

TEST(UnknownDialects, GetOneHintEach) {
  Editor editor;
  editor.open(kKernel);
  Json diagnostics = editor.diagnostics();
  ASSERT_EQ(diagnostics.size(), 2u) << diagnostics;
  for (const Json &diagnostic : diagnostics)
    EXPECT_EQ(diagnostic["severity"], kHint);
  EXPECT_THAT(diagnostics[0], Mentions("'acme' is not loaded"));
  EXPECT_EQ(editor.textIn(kKernel, diagnostics[0]["range"]), "acme.kernel");
  EXPECT_EQ(editor.textIn(kKernel, diagnostics[1]["range"]), "#other.cached");
}

TEST(UnknownDialects, DoNotHideErrorsInKnownOps) {
  for (auto [wrong, message] :
       {std::pair("arith.adf %x, %x : f32", "'arith.adf' is unknown"),
        std::pair("arith.addf %x, %x : i32", "must be floating-point-like")}) {
    std::string text = replaceAll(
        replaceAll(kKernel, "arith.addf %x, %x : f32", wrong), "\n", "\r\n");
    Editor editor;
    editor.open(text);
    Json first = editor.diagnostics().at(0);
    EXPECT_EQ(first["severity"], kError);
    EXPECT_THAT(first, Mentions(message));
    EXPECT_EQ(first["range"]["start"], Json(Position{3, 7}));
  }
}

TEST(UnknownDialects, LeaveAMissingCalleeAnError) {
  auto callOf = [](const std::string &callee) {
    Editor editor;
    editor.open(
        "acme.func @there() {\n  acme.return\n}\nfunc.func @f() {\n  call " +
        callee + "() : () -> ()\n  return\n}\n");
    return editor.diagnostics().at(0)["severity"];
  };
  EXPECT_EQ(callOf("@there"), kHint);
  EXPECT_EQ(callOf("@missing"), kError);
}

TEST(UnknownDialects, ShowAnErrorThatTheyMayCauseAsAHint) {
  Editor editor;
  editor.open(replaceAll(kKernel, "acme.barrier",
                         "%z = tensor.empty() : tensor<?xf32, #acme.packed>"));
  Json last = editor.diagnostics().back();
  EXPECT_EQ(last["severity"], kHint);
  EXPECT_THAT(last, Mentions("dynamic sizes"));
  EXPECT_EQ(last["range"], makeRange({8, 7}, {8, 19}));
}

TEST(UnknownDialects, SayWhyAFunctionCannotBeRead) {
  Editor editor;
  editor.open(replaceAll(kKernel, "%src[%n]", "%src[%y]"));
  Json diagnostics = editor.diagnostics();
  EXPECT_EQ(diagnostics.at(1)["severity"], kHint);
  EXPECT_THAT(diagnostics[1], Mentions("whether acme.load defines or uses %y"));
  EXPECT_EQ(diagnostics[1]["range"], makeRange({1, 22}, {1, 24}));
}

TEST(UnknownDialects, KeepNavigation) {
  Editor editor;
  editor.open(kKernel);
  auto definitionAt = [&](Position position) {
    return editor.result("textDocument/definition", at(position))
        .at(0)["range"];
  };
  EXPECT_EQ(definitionAt({4, 15}), makeRange({3, 2}, {3, 4}));
  EXPECT_EQ(definitionAt({3, 19}), makeRange({1, 2}, {1, 4}));
  EXPECT_EQ(definitionAt({1, 23}), makeRange({0, 49}, {0, 51}));
  EXPECT_THAT(editor.result("textDocument/hover", at({3, 19})),
              Mentions("f32"));
}

TEST(UnknownDialects, NeverShowTheirStandIns) {
  Editor editor;
  editor.open(kKernel);
  for (Position position : {Position{0, 3}, {1, 9}, {1, 18}, {3, 7}})
    for (auto *method : {"textDocument/hover", "textDocument/completion"})
      EXPECT_THAT(editor.result(method, at(position)),
                  testing::Not(Mentions("mlir_assist")));
  Editor typing;
  typing.open("scf.execute_region {\n  ari\n}", "file:///b.mlir");
  EXPECT_THAT(
      typing.diagnostics("file:///b.mlir"),
      testing::AllOf(Mentions("'ari'"), testing::Not(Mentions("mlir_assist"))));
  EXPECT_THAT(editor.request("mlir/convertToBytecode", {{"uri", kUri}}),
              FailsWith(ErrorCode::RequestFailed, "Dialect `acme' not found"));
}

TEST(UnknownDialects, TheirValuesAreOffered) {
  Editor editor;
  editor.open(
      "%v = acme.run {\n  acme.end\n} : f32\n%w = arith.negf %v : f32\n");
  Json list = editor.result("textDocument/completion", at({3, 17}));
  EXPECT_THAT(list, Mentions("\"%v\""));
  EXPECT_THAT(list, testing::Not(Mentions("mlir_assist")));
}

TEST(UnknownDialects, TheirReservedNameIsTheUsersInAFileWithoutThem) {
  Editor editor;
  editor.open(replaceAll(kSum, "@sum", "@mlir_assist_sum"));
  EXPECT_THAT(editor.result("textDocument/hover", at({0, 12})),
              Mentions("mlir_assist_sum"));
  editor.change(
      nullptr,
      "func.func @f() {\n  call @mlir_assist_g() : () -> ()\n  return\n}");
  EXPECT_THAT(editor.diagnostics(), Mentions("'mlir_assist_g' does not"));
}

} // namespace
} // namespace mlir::assist
