#include "tests/core/Support.h"
#include <gmock/gmock.h>

namespace mlir::assist {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string kNest = R"(func.func @f(%m: memref<8x10xf32>, %v: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 10 {
      affine.store %v, %m[%i, %j] : memref<8x10xf32>
      func.call @absent() : () -> ()
    }
  }
  return
}
)";

Failure failureOf(const std::string &text, StringRef at, StringRef action,
                  const json &options) {
  auto change =
      Document(testEngine(), text).transform(text.find(at), action, options);
  return change ? Failure(Failure::Kind::Internal, "applied")
                : Failure::take(change.takeError());
}

TEST(Document, OffersTheLoopsAroundTheCursorInnermostFirst) {
  std::vector<std::string> titles;
  for (const MenuEntry &entry :
       llvm::cantFail(Document(testEngine(), kNest).menu(kNest.find("%v, %m"))))
    if (entry.action == "unroll")
      titles.push_back(entry.title);
  EXPECT_THAT(titles, testing::ElementsAre(
                          "Unroll by 4 with epilogue (loop %j)",
                          "Unroll by 2, no epilogue needed (loop %j)",
                          "Unroll by 4, no epilogue needed (loop %i)"));
}

TEST(Document, GivesHandlesInTheEditedText) {
  Change change =
      llvm::cantFail(Document(testEngine(), kNest)
                         .transform(kNest.find("%j"), "unroll", nullptr));
  std::string edited = applyEdits(kNest, change.edits);
  EXPECT_TRUE(change.handles.at("main").at(0).in(edited).starts_with(
      "affine.for %j = 0 to 8 step 4 {"));
  EXPECT_TRUE(change.handles.at("epilogue")
                  .at(0)
                  .in(edited)
                  .starts_with("affine.for %j = 8 to 10 {"));
}

TEST(Document, FollowsEdits) {
  Document document(testEngine(), kNest);
  llvm::cantFail(document.menu(kNest.find("%j")));
  size_t bound = kNest.find("10 {");
  document.replace({bound, bound + 2}, "8");
  EXPECT_EQ(llvm::cantFail(document.transform(bound, "unroll", nullptr))
                .handles.count("epilogue"),
            0u);
}

TEST(Document, NamesTheNearestSpelling) {
  EXPECT_THAT(failureOf(kNest, "%j", "unrol", nullptr).reason,
              HasSubstr("did you mean \"unroll\""));
  Failure failure = failureOf(kNest, "%j", "unroll", {{"facter", 2}});
  EXPECT_EQ(failure.kind, Failure::Kind::BadRequest);
  EXPECT_THAT(failure.reason, HasSubstr("did you mean \"factor\""));
}

TEST(Document, RejectsOptionsOfTheWrongType) {
  for (const json &factor : {json(0), json(2.5), json("4"), json(UINT64_MAX)})
    EXPECT_EQ(failureOf(kNest, "%j", "unroll", {{"factor", factor}}).kind,
              Failure::Kind::BadRequest)
        << factor;
}

TEST(Document, RefusesInvalidCodeWithItsLine) {
  Failure failure = failureOf("\n\n" + replaceAll(kNest, "%v, %m", "%w, %m"),
                              "%j", "unroll", nullptr);
  EXPECT_EQ(failure.kind, Failure::Kind::Refused);
  EXPECT_THAT(failure.reason, HasSubstr("line 6"));
}

TEST(Document, AnErrorsLineFollowsEdits) {
  Document document(testEngine(), replaceAll(kNest, "%v, %m", "%w, %m"));
  size_t loop = document.text().find("affine.for %j");
  EXPECT_THAT(toString(document.menu(loop).takeError()), HasSubstr("line 4"));
  document.replace({loop, loop}, "\n\n");
  EXPECT_THAT(toString(document.menu(loop).takeError()), HasSubstr("line 6"));
}

TEST(Document, FindsALimitThroughHundredsOfLayers) {
  auto vectorizeLast = [](StringRef start) {
    std::string text = "func.func @f(%a: tensor<?xf32>, %n: index) {\n  %c0 = "
                       "arith.constant 0 : index\n"
                       "  %size = " +
                       start.str() +
                       "\n  %t0 = tensor.empty(%size) : tensor<?xf32>\n";
    for (int i = 0; i < 300; ++i)
      text += llvm::formatv(R"(  %d{0} = tensor.dim %t{0}, %c0 : tensor<?xf32>
  %e{0} = tensor.empty(%d{0}) : tensor<?xf32>
  %t{1} = linalg.exp ins(%t{0} : tensor<?xf32>) outs(%e{0} : tensor<?xf32>) -> tensor<?xf32>
)",
                            i, i + 1);
    text += "  return\n}";
    auto change =
        Document(testEngine(), text)
            .transform(text.rfind("linalg.exp"), "vectorize", nullptr);
    return change ? change->title : toString(change.takeError());
  };
  EXPECT_EQ(vectorizeLast("affine.min affine_map<()[n] -> (n, 4)>()[%n]"),
            "Vectorize with masks (%t300)");
  EXPECT_EQ(vectorizeLast("tensor.dim %a, %c0 : tensor<?xf32>"),
            "loop 0 of %t300 has no known limit; `tile` it first");
}

TEST(Document, RefusesDeepNesting) {
  std::string deep = replaceAll(kNest, "@absent()",
                                "@absent() {a = " + std::string(5000, '[') +
                                    std::string(5000, ']') + "}");
  EXPECT_THAT(failureOf(deep, "%j", "unroll", nullptr).reason,
              HasSubstr("nested more than 512 deep"));
}

TEST(Document, CopiesAHugeLiteralWithoutReadingIt) {
  // The literal has the wrong size, so parsing it would fail.
  std::string literal = "dense<\"0x" + std::string(1 << 20, 'A') + "\">";
  std::string text = replaceAll(kNest, "func.call",
                                "%t = arith.constant " + literal +
                                    " : tensor<3xi8>\nfunc.call");
  Change change =
      llvm::cantFail(Document(testEngine(), text)
                         .transform(text.find("%j"), "unroll", nullptr));
  EXPECT_EQ(StringRef(applyEdits(text, change.edits)).count(literal), 2u);
}

TEST(Document, SetsAnAttributeOnAnOpWithoutProperties) {
  std::string text = "func.func @f() {\n  return\n}\n";
  auto change =
      Document(testEngine(), text)
          .transform(text.find("return"), "set-attribute", {{"name", "a.b"}});
  ASSERT_TRUE(bool(change)) << toString(change.takeError());
  EXPECT_EQ(applyEdits(text, change->edits),
            "func.func @f() {\n  return {a.b}\n}\n");
}

TEST(Document, SaysThatAnOpNeedsTheValuesOfAHugeLiteral) {
  std::string text =
      "func.func @f() {\n  %t = spirv.Constant dense<\"0x" +
      std::string(1 << 20, 'A') +
      "\"> : tensor<524288xi8> : !spirv.array<524288 x i8>\n  return\n}";
  EXPECT_EQ(toString(Document(testEngine(), text).menu(0).takeError()),
            "the code cannot be read at line 2: this op needs the values of a "
            "constant that is too large");
}

TEST(Document, NeverRenumbersADistinctAttribute) {
  std::string text = R"(#d = distinct[7]<>
func.func @f(%m: memref<8xf32>, %x: f32) {
  linalg.fill {id = #d} ins(%x : f32) outs(%m : memref<8xf32>)
  return
})";
  EXPECT_THAT(failureOf(text, "linalg.fill", "generalize", nullptr).reason,
              HasSubstr("would have to reprint a distinct attribute"));
  Change change =
      llvm::cantFail(Document(testEngine(), text)
                         .transform(text.find("linalg.fill"), "tile", nullptr));
  EXPECT_THAT(applyEdits(text, change.edits),
              HasSubstr("linalg.fill {id = #d}"));
}

TEST(Document, KeepsABodysLastCommentBelowItsLastOp) {
  std::string text = "func.func @f() {\n  affine.for %i = 0 to 2 {\n"
                     "    gpu.barrier\n    // Done.\n  }\n  return\n}";
  Change change = llvm::cantFail(
      Document(testEngine(), text)
          .transform(text.find("affine.for"), "unroll-full", nullptr));
  EXPECT_EQ(applyEdits(text, change.edits),
            "func.func @f() {\n  gpu.barrier\n  // Done.\n  gpu.barrier\n"
            "  return\n}");
}

TEST(Document, KeepsAConstantThatAFoldNeedsAgain) {
  std::string head = R"(func.func @f(%m: memref<2xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index // One.
)",
              text = head + R"(  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    memref.store %x, %m[%i] : memref<2xf32>
  }
  return
})";
  Change change = llvm::cantFail(
      Document(testEngine(), text)
          .transform(text.find("scf.for"), "unroll-full", nullptr));
  EXPECT_EQ(applyEdits(text, change.edits),
            head + R"(  memref.store %x, %m[%c0] : memref<2xf32>
  memref.store %x, %m[%c1] : memref<2xf32>
  return
})");
}

TEST(Document, RefusesAPassThatRewritesANamedOpsBody) {
  Failure failure = failureOf(R"(func.func @f(%a: memref<8xf32>) {
  linalg.square ins(%a : memref<8xf32>) outs(%a : memref<8xf32>)
  return
})",
                              "func.func", "run-pass",
                              {{"pipeline", "convert-arith-to-llvm"}});
  EXPECT_EQ(failure.kind, Failure::Kind::Refused);
  EXPECT_THAT(failure.reason, HasSubstr("change the body of linalg.square"));
}

TEST(Document, SurvivesAUseOfAValueFromALaterRegion) {
  Document document(testEngine(), R"(func.func @f(%c: index) {
  %early = arith.addi %inner, %i : index
  scf.for %j = %c to %c step %c {
    %inner = arith.addi %c, %c : index
  }
  %i = arith.addi %c, %c : index
  return
})");
  for (int round = 0; round < 100; ++round) {
    EXPECT_THAT(toString(document.menu(0).takeError()),
                HasSubstr("does not dominate"));
    document.replace({}, " ");
  }
}

TEST(Document, CountsLinesThatEndInCr) {
  auto menu =
      Document(testEngine(), "func.func @f() {\r\r  arith.adf\r}").menu(0);
  EXPECT_THAT(toString(menu.takeError()), testing::HasSubstr("at line 3"));
}

TEST(Document, CountsAngleBracketsAfterBlanks) {
  std::string text = "func.func private @f(%a: ";
  for (int i = 0; i < 60000; ++i)
    text += "tuple <";
  auto menu = Document(testEngine(), text).menu(0);
  EXPECT_THAT(toString(menu.takeError()),
              testing::HasSubstr("nested more than 512"));
}

} // namespace
} // namespace mlir::assist
