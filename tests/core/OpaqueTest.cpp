// How code of dialects that are not loaded is read. See docs/dialects.md.

#include "tests/core/OpaqueSupport.h"
#include "transforms/actions/Action.h"

namespace mlir::assist {
namespace {

using testing::HasSubstr;

/// The edited text, or the reason for the refusal.
std::string outcome(const Case &one, const std::string &text) {
  llvm::Expected<std::string> edited = one.apply(text);
  if (edited)
    return *edited;
  Failure failure = Failure::take(edited.takeError());
  EXPECT_NE(failure.kind, Failure::Kind::Internal) << failure.reason;
  return "refused: " + failure.reason;
}

TEST(Opaque, EveryCaseGivesTheSameEditInAnUnknownFunction) {
  auto disguise = [](StringRef text) {
    return replaceAll(text, "func.func @", "acme.func @");
  };
  for (const Case &one : Case::all()) {
    // What an unknown function says of its arguments is not read.
    if (StringRef(one.text).contains("{llvm.noalias}"))
      continue;
    SCOPED_TRACE(one.name);
    // These work on the function itself, and scripts name it.
    if (one.action().starts_with("run-") || one.action() == "set-attribute" ||
        StringRef(one.name).ends_with("-form/function") ||
        one.name == "inline-alias/function-type")
      continue;
    // An unknown function gives its arguments and results no role.
    if (one.name == "name-values/blocks-and-while" ||
        one.name == "name-values/unknown-ops")
      continue;
    // What may cross a call depends on the kind of function.
    if (llvm::cantFail(testEngine().findAction(one.action()))->reach)
      continue;
    EXPECT_EQ(titles(disguise(one.text)), titles(one.text));
    std::string edited = outcome(one, one.text);
    // An unknown function is not known to have a stack.
    if (StringRef(edited).count("memref.alloca") <=
        StringRef(one.text).count("memref.alloca"))
      EXPECT_EQ(outcome(one, disguise(one.text)), disguise(edited));
  }
}

TEST(Opaque, CopiesAnOpWithOnlyItsNamesChanged) {
  for (std::string op : {
           "acme.a %i",
           "acme.a(%m[%i] [] []) {key = \"%i\", acme.flag} : (memref<8xf32>)",
           "acme.a %i<umin = 1> : tensor<?xf32>{%i} loc(\"a\":1:2)",
           "acme.a\n    ins(%i : index)\n    outs(%m : memref<8xf32>)",
           "acme.a %n,\n  %i",
           "acme.a %i<%n : memref<8xf32>",
           "acme.a %i<arith.fast>",
           "acme.a %x in %i {} {\n      acme.b %x\n    }",
           "acme.a ins(%i: index) [%i:%n] (%x: f32) {\n      acme.b %x\n    }",
           "acme.a (%x, %y) in (%z = %i) {\n    }",
           "acme.a %x in %i {}",
           "acme.a -> tensor<?x?xf32>{%n, %i} {\n      acme.b %i\n    }",
           "acme.a #acme.url<http://x> at %i",
           "\"acme.a\"(%i) {u = #acme<http://x.y>} : (index) -> ()",
           "acme.loop %i {\n    ^bb0(%x: i1):\n      acme.again %i\n    }",
           "acme.a(%i) : (index) -> %i =\n  (%x: index) {\n  acme.b %x\n    }",
           "acme.a %i\n      acme.option(3)",
           R"(acme.a (%x = %i) {
      yield %x
    } else (%x: f32) {
      acme.b %x, %i
    })",
           R"(acme.a {
    ^bb0(%x: i1):
      acme.br %x, ^bb1(%i)
    ^bb1(%y: index):
      acme.stop
    })",
       }) {
    std::string copy =
        replaceAll(replaceAll(op, "%i", "%i_1"), "\"%i_1\"", "\"%i\"");
    EXPECT_THAT(unrolled("    " + op), HasSubstr("\n    " + copy + "\n"));
  }
}

TEST(Opaque, LeavesTheTextOfAnAttributeAlone) {
  EXPECT_THAT(unrolled("    acme.a %i #acme.b<%i>"),
              HasSubstr("acme.a %i_1 #acme.b<%i>\n"));
  EXPECT_THAT(unrolled(R"(    "acme.a"(%i) {b = #acme.b<%i>} : (index) -> ())"),
              HasSubstr("(%i_1) {b = #acme.b<%i>}"));
}

TEST(Opaque, TakesATypeFromAKnownUse) {
  EXPECT_THAT(unrolled("    %a, %b:2 = acme.get %i\n"
                       "    %c = arith.addf %b#1, %b#1 : f16"),
              HasSubstr("    %a_1, %b_1:2 = acme.get %i_1\n"
                        "    %c_1 = arith.addf %b_1#1, %b_1#1 : f16"));
  EXPECT_THAT(unrolled("    %a = acme.get\n    %b = arith.negf %a : f16\n"
                       "    %c = arith.negf %a : f32"),
              HasSubstr("has an error at line 5: use of value '%a' expects"));
}

TEST(Opaque, RefusesWhatIsInDoubt) {
  EXPECT_EQ(unrolled("    acme.a %later"),
            "refused: the code cannot be read at line 3: cannot tell whether "
            "acme.a defines or uses %later");
  EXPECT_THAT(unrolled("    acme.a args(%n = %i) {\n acme.b %n\n }"),
              HasSubstr("whether acme.a defines or uses %n"));
  EXPECT_THAT(unrolled("    acme.a (%n: index) {\n acme.b %n\n }"),
              HasSubstr("whether acme.a defines %n anew for its region"));
  EXPECT_THAT(unrolled("    acme.a (%i: index) {\n acme.b\n }"),
              HasSubstr("whether acme.a defines %i anew for its region"));
  EXPECT_THAT(
      unrolled("    %g:2 = acme.pair\n acme.a %g#1 {\n acme.b %g#1\n }"),
      HasSubstr("whether acme.a defines %g#1 anew for its region"));
  EXPECT_THAT(
      unrolled("    acme.a {\n acme.try {\n acme.b\n } ^a\n^a:\n acme.c\n }"),
      HasSubstr("acme.try both has regions and ends one of several blocks"));
  EXPECT_THAT(unrolled("    acme.a n<8\n    acme.b"),
              HasSubstr("whether acme.a ends before `}`"));
  EXPECT_THAT(unrolled("    acme.wrap arith.addi %i, %i : index"),
              HasSubstr("whether acme.wrap ends before `arith.addi`"));
  EXPECT_THAT(unrolled("    acme.a %i)"),
              HasSubstr("whether acme.a ends before `)`"));
}

TEST(Opaque, DoesNotTakeAForwardUseForAnArgument) {
  std::string when = "  acme.when %late {\n    acme.trace\n  }\n",
              late =
                  "  %late = affine.for %i = 0 to 2 iter_args(%a = %x) -> "
                  "i1 {\n    %b = acme.not %a\n    affine.yield %b : i1\n  }\n";
  auto unroll = [](const std::string &body, const std::string &op) {
    return apply(op + " @f(%x: i1) {\n" + body + "}", "affine.for",
                 "unroll-full");
  };
  auto isInDoubt = HasSubstr("whether acme.when defines or uses %late");
  EXPECT_THAT(unroll(when + late, "acme.graph"), isInDoubt);
  EXPECT_THAT(unroll("  cf.br ^b\n^a:\n" + when + "  return\n^b:\n" + late +
                         "  cf.br ^a\n",
                     "func.func"),
              isInDoubt);
  // Here it cannot be a use.
  EXPECT_THAT(unroll(when + late + "  return\n", "func.func"),
              HasSubstr(when + "  %b = acme.not %x\n"));
}

TEST(Opaque, RenamesAResultWhoseNumberStandsApart) {
  EXPECT_THAT(unrolled("    %g:2 = acme.pair %i\n    acme.use %g #1"),
              HasSubstr("acme.use %g #1\n    %i_1 = affine.apply"));
  EXPECT_THAT(unrolled("    %g:2 = acme.pair %i\n    acme.use %g #1"),
              HasSubstr("acme.use %g_1#1\n"));
}

TEST(Opaque, DoesNotLetAnOpContinueItsNewNeighbour) {
  EXPECT_EQ(apply("acme.f {\n  affine.for %i = 0 to 1 {\n    acme.a\n  }\n"
                  "   acme.b\n   acme.c\n}",
                  "affine.for", "unroll-full"),
            "acme.f {\n  acme.a\n  acme.b\n  acme.c\n}");
}

TEST(Opaque, FindsTheEndOfAnOpThatEndsInADialectsType) {
  for (std::string op : {
           "ub.poison : !acme.t<4>",
           "\"acme.get\"() : () -> !acme<t<4>>",
           "arith.constant #acme.one<1> : !acme.t<4>",
           "llvm.mlir.zero : !llvm<ptr>",
           "smt.bv.constant #smt.bv<5> : !smt.bv<4>",
       })
    EXPECT_EQ(apply("acme.f {\n  affine.for %i = 0 to 1 {\n    %x = " + op +
                        " // Note.\n    acme.use %x\n  }\n  %y = " + op + "\n}",
                    "affine.for", "unroll-full"),
              "acme.f {\n  %x = " + op +
                  " // Note.\n  acme.use %x\n  %y = " + op + "\n}");
}

TEST(Opaque, MakesNoVectorOfAnUnknownType) {
  std::string text =
      R"(func.func @f(%a: memref<4x!acme.t>, %b: memref<4x!acme.t>) {
  linalg.copy ins(%a : memref<4x!acme.t>) outs(%b : memref<4x!acme.t>)
  return
})";
  EXPECT_THAT(apply(text, "linalg.copy", "vectorize"), HasSubstr("refused"));
  EXPECT_THAT(apply(text, "linalg.copy", "tile"), HasSubstr("memref.subview"));
}

TEST(Opaque, StillRejectsInvalidKnownOps) {
  EXPECT_THAT(unrolled("    %x = memref.load %m[%i, %i] : memref<8xf32>"),
              HasSubstr("has an error at line 3"));
}

TEST(Opaque, AnIsolatedRegionMayReuseOuterNames) {
  std::string text = R"(func.func @f() {
  %n = arith.constant 8 : index
  acme.task {
    %n = arith.constant 3 : index
    affine.for %i = 0 to %n {
      acme.use %i
    }
  }
  return
})";
  EXPECT_THAT(titles(text), testing::Contains(HasSubstr("3 iterations")));
}

std::string copyOn(const std::string &type, const std::string &more = "") {
  return "#attr = #acme.place<a>\nfunc.func @f(%a: " + type + more +
         ") {\n  linalg.exp ins(%a : " + type + ") outs(%a : " + type +
         ")\n  return\n}\n";
}

TEST(Opaque, SlicesAMemrefOnlyIfItsAttributeIsAMemorySpace) {
  auto tile = [](const std::string &text) {
    return apply(text, "linalg.exp", "tile", {{"sizes", {4}}});
  };
  EXPECT_THAT(tile(copyOn("memref<8xf32, #attr>")),
              HasSubstr("refused: %a has a layout without known strides"));
  EXPECT_THAT(tile(copyOn("memref<8xf32, #attr>",
                          ", %b: memref<8xf32, strided<[2]>, #attr>")),
              HasSubstr("to memref<4xf32, strided<[1], offset: ?>, #attr>\n"));
  EXPECT_THAT(tile(copyOn("memref<8xf32, #acme.space<1>>")),
              HasSubstr("offset: ?>, #acme.space<1>>\n"));
  EXPECT_THAT(tile(copyOn("memref<8xf32, #hal.descriptor_type<uniform>>")),
              HasSubstr("offset: ?>, #hal.descriptor_type<uniform>>\n"));
  EXPECT_THAT(apply(copyOn("memref<8xf32, #attr>"), "linalg.exp", "tile"),
              HasSubstr("refused: %a has a layout without known strides"));
  std::string text = copyOn("memref<8xf32, #attr>");
  EXPECT_THAT(Document(testEngine(), text).allEntries(),
              testing::Contains(testing::Field(
                  &MenuEntry::refusal,
                  testing::Optional(HasSubstr("without known strides")))));
}

TEST(Opaque, ReadsKnownOpsWithUnknownParts) {
  for (std::string op : {
           "%b = memref.alloc() : memref<4x!acme.fixed<8>>",
           "%v = arith.constant #acme.one : !acme.number",
           R"(%a, %b = acme.get
    linalg.copy ins(%a : memref<4x!acme.fp4>) outs(%b : memref<4x!acme.fp8>))",
           R"(%v = acme.get
    %w = vector.bitcast %v : vector<4x!acme.t> to vector<4xi8>)",
           "scf.forall (%t) in (4) {\n    } {mapping = [#acme.lane<0>]}",
           "%t = acme.thread_id\n    %x = affine.load %m[%t] : memref<8xf32>",
       })
    EXPECT_THAT(unrolled("    " + op), HasSubstr("0 to 8 step 2")) << op;
}

// One op for each word that reading/Blame.cpp looks for in MLIR's messages.
TEST(Opaque, KnowsTheWordsOfMlir) {
  for (std::string op : {
           // "parent"
           "acme.body {\n      %x = linalg.index 0 : index\n      acme.b\n    "
           "}",
           // "constant"
           R"(%p, %k = acme.get
    %x = llvm.getelementptr %p[0, %k] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, i32)>)",
           // "defined"
           R"(%p = acme.get
    omp.target_data use_device_ptr(%p -> %q : !llvm.ptr) {
      omp.terminator
    })",
       })
    EXPECT_THAT(unrolled("    " + op), HasSubstr("0 to 8 step 2")) << op;
  EXPECT_THAT(unrolled("    %k = acme.get\n"
                       "    %x = arith.extsi %k : i32 to i8"),
              HasSubstr("has an error at line 4"));
}

TEST(Opaque, AnOpRejectedForItsParentIsKnownElsewhere) {
  std::string text =
      R"(func.func @f(%a: tensor<4xf32>, %b: tensor<2xf32>, %i: index) -> tensor<4xf32> {
  acme.in_parallel {
    tensor.parallel_insert_slice %b into %a[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
  }
  %e = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %e : tensor<4xf32>
})";
  EXPECT_THAT(
      apply(text, "linalg.exp", "tile", {{"loop", "forall"}, {"sizes", {2}}}),
      HasSubstr("scf.forall.in_parallel"));
}

TEST(Opaque, ABareTerminatorAloneIsARegion) {
  EXPECT_EQ(
      apply("acme.func @f() {\n  affine.for %i = 0 to 0 {\n  }\n  return\n}",
            "affine.for", "unroll-full"),
      "acme.func @f() {\n  return\n}");
}

TEST(Opaque, ABareNameStartsAnOpAfterAKnownOne) {
  for (std::string last : {"output %v : f32", "end"})
    EXPECT_EQ(
        apply("acme.func @f(%v: f32) {\n  affine.for %i = 0 to 0 {\n  }\n  " +
                  last + "\n}",
              "affine.for", "unroll-full"),
        "acme.func @f(%v: f32) {\n  " + last + "\n}");
}

TEST(Opaque, AKnownOpMayGoOnWithoutIndentation) {
  for (std::string op : {"scf.for %j = %i to %n\n    step %n {\n    }",
                         "%x = arith.index_cast %i : index to\n    i32"})
    EXPECT_THAT(unrolled("    acme.once {\n    " + op + "\n    }"),
                HasSubstr("0 to 8 step 2"))
        << op;
}

TEST(Opaque, AnOpWithRegionsMayBeATerminator) {
  for (std::string last : {"acme.return {}", "acme.br ^a {}\n^a:\n  return",
                           "acme.finally {\n    acme.a\n  }"})
    EXPECT_EQ(apply("func.func @f() {\n  affine.for %i = 0 to 0 {\n  }\n  " +
                        last + "\n}",
                    "affine.for", "unroll-full"),
              "func.func @f() {\n  " + last + "\n}");
}

TEST(Opaque, AFunctionInGenericFormIsAnAffineScope) {
  std::string text = R"("acme.func"() <{sym_name = "f"}> ({
^bb0(%n: index):
  affine.for %i = 0 to %n {
    "acme.use"(%i) : (index) -> ()
  }
  "acme.return"() : () -> ()
}) : () -> ())";
  EXPECT_THAT(apply(text, "affine.for", "unroll"), HasSubstr("step 4"));
}

TEST(Opaque, WorksOutsideFunctions) {
  std::string text = R"(acme.device(npu) {
  func.func private @step(index)
  acme.func private @other(%x: i32)
  %tile = acme.tile(0, 2)
  acme.core(%tile) {
    affine.for %i = 0 to 2 {
      func.call @step(%i) : (index) -> ()
    }
    acme.end
  }
})";
  EXPECT_THAT(apply(text, "affine.for", "unroll-full"),
              HasSubstr("func.call @step(%c1) : (index) -> ()\n    acme.end"));
}

TEST(Opaque, WorksInALargeFunction) {
  std::string body;
  for (int i = 0; i < 2500; ++i)
    body += llvm::formatv("  %v{0} = acme.get %n\n", i);
  std::string text = replaceAll(inLoop("    acme.put %v7, %i"), "  affine.for",
                                body + "  affine.for");
  EXPECT_THAT(apply(text, "affine.for", "unroll"),
              HasSubstr("acme.put %v7, %i_3\n"));
}

TEST(Opaque, RecipesKnowOpsByTheirWrittenNames) {
  std::string text = inLoop("    acme.put %i");
  RecipeResult result =
      llvm::cantFail(Document(testEngine(), text)
                         .runRecipe(nlohmann::json::parse(R"({"steps": [
        {"action": "select", "at": {"op": "acme.kernel"}, "as": "k"},
        {"action": "unroll", "at": {"op": "affine.for", "in": "@k"}}]})")));
  EXPECT_EQ(result.refusal, std::nullopt);
  EXPECT_THAT(applyEdits(text, result.edits), HasSubstr("acme.put %i_3"));
}

TEST(Opaque, AHalfTypedNeighbourDoesNotMatter) {
  std::string text =
      "acme.kernel @half(%a: index) {\n  %x = acme.load %a[\n\n" +
      inLoop("    acme.put %i");
  EXPECT_THAT(apply(text, "affine.for", "unroll"), HasSubstr("acme.put %i_3"));
}

} // namespace
} // namespace mlir::assist
