// Code of dialects that are not loaded. See docs/dialects.md.

#include "tests/core/Support.h"
#include "transforms/tracking/Runner.h"
#include <gmock/gmock.h>

namespace mlir::assist {
namespace {

using testing::HasSubstr;

/// The edited text, or the reason for the refusal.
std::string apply(const std::string &text, StringRef at, StringRef action,
                  const nlohmann::json &options = nullptr) {
  auto change =
      Document(testEngine(), text).transform(text.find(at), action, options);
  if (change)
    return applyEdits(text, change->edits);
  Failure failure = Failure::take(change.takeError());
  EXPECT_EQ(failure.kind, Failure::Kind::Refused) << failure.reason;
  return "refused: " + failure.reason;
}

std::string inLoop(const std::string &body) {
  return "acme.kernel @k(%m: memref<8xf32>, %n: index) {\n"
         "  affine.for %i = 0 to 8 {\n" +
         body + "\n  }\n  acme.return\n}\n";
}

std::string unrolled(const std::string &body) {
  return apply(inLoop(body), "affine.for", "unroll", {{"factor", 2}});
}

std::vector<std::string> titles(const std::string &text) {
  std::vector<std::string> found;
  for (const MenuEntry &entry : Document(testEngine(), text).allEntries())
    if (!entry.refusal)
      found.push_back(entry.title);
  return found;
}

TEST(Opaque, EveryCaseGivesTheSameEditInAnUnknownFunction) {
  auto disguise = [](StringRef text) {
    return replaceAll(text, "func.func @", "acme.func @");
  };
  for (const Case &one : Case::all()) {
    SCOPED_TRACE(one.name);
    // These two work on the function itself, and scripts name it.
    if (one.action().starts_with("run-") || one.action() == "set-attribute")
      continue;
    EXPECT_EQ(titles(disguise(one.text)), titles(one.text));
    auto known = llvm::expectedToOptional(one.apply(one.text));
    auto unknown = llvm::expectedToOptional(one.apply(disguise(one.text)));
    EXPECT_EQ(unknown.value_or(""), disguise(known.value_or("")));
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

constexpr char kNest[] = R"(func.func @f(%m: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %unused = acme.sample %x : f32
      affine.store %x, %m[%i, %j] : memref<8x8xf32>
    }
  }
  return
})";

TEST(Opaque, IsNeverReorderedHoistedOrErased) {
  for (StringRef action : {"interchange", "unroll-and-jam"})
    EXPECT_EQ(apply(kNest, "affine.for", action, {{"assume-no-alias", true}}),
              "refused: %unused has effects whose order must not change");
  EXPECT_THAT(apply(kNest, "affine.for %j", "hoist-invariants"),
              HasSubstr("refused"));
  EXPECT_THAT(
      apply(kNest, "func.func", "run-pass", {{"pipeline", "canonicalize"}}),
      HasSubstr("changes nothing"));
  EXPECT_THAT(apply(kNest, "acme.sample", "set-attribute", {{"name", "a.b"}}),
              HasSubstr("would change acme.sample, which is opaque"));
}

TEST(Opaque, IsNotErasedWithCodeThatNeverRuns) {
  EXPECT_EQ(
      apply(R"(func.func @f() {
  %false = arith.constant false
  scf.if %false {
    acme.buffer @table : memref<4xf32>
  }
  return
})",
            "func.func", "run-pass", {{"pipeline", "canonicalize"}}),
      "refused: this would erase acme.buffer, which is opaque without its "
      "dialect");
  for (std::string op : {"acme.a", R"("acme.a"() : () -> ())"}) {
    std::string empty = replaceAll(inLoop("    " + op), "0 to 8", "0 to 0");
    EXPECT_THAT(titles(empty), testing::IsEmpty());
    EXPECT_THAT(apply(empty, "affine.for", "unroll-full"),
                HasSubstr("an opaque op in it may not be erased"));
  }
}

std::string afterPass(const std::string &body, StringRef pipeline) {
  return apply("func.func @f(%x: f32, %m: memref<8x8xf32>) {\n" + body +
                   "\n  return\n}",
               "func.func", "run-pass", {{"pipeline", pipeline}});
}

TEST(Opaque, KeepsTheArgumentsOfItsSuccessors) {
  for (std::string branch : {"acme.br ^a(%x, %x : f32, f32)",
                             R"("acme.br"(%x, %x) [^a] : (f32, f32) -> ())"}) {
    std::string start = "  " + branch + "\n^a(%a: f32, %b: f32):\n";
    EXPECT_THAT(afterPass(start + "  acme.use %b", "canonicalize"),
                HasSubstr("change the arguments of a successor of acme.br"));
    EXPECT_THAT(
        afterPass(start + "  %dead = arith.negf %a : f32\n  acme.use %a, %b",
                  "canonicalize"),
        HasSubstr(start + "  acme.use %a, %b"));
  }
}

TEST(Opaque, EachRegionKeepsOuterValuesOutOnItsOwn) {
  EXPECT_THAT(afterPass(R"(  %c1 = arith.constant 1 : index
  acme.dispatch {
    acme.use %c1
  } count {
    %one = arith.constant 1 : index
    acme.return %one
  })",
                        "cse"),
              HasSubstr("bring an outer value into a region of acme.dispatch"));
}

TEST(Opaque, AnAffineOpKeepsItsAffineIndices) {
  std::string loop = R"(  affine.for %j = 0 to 2 {
    %thread = acme.thread_id
    affine.store %x, %m[%thread, %j] : memref<8x8xf32>
  })";
  EXPECT_THAT(afterPass(loop, "lower-affine"),
              HasSubstr("give an index that is not affine to affine.store"));
  EXPECT_THAT(afterPass(loop, "affine-loop-unroll{unroll-factor=2}"),
              HasSubstr("affine.store %x, %m[%thread_1, "));
}

TEST(Opaque, ARegionMayBeEmptied) {
  for (std::string head : {"  acme.each %e in %m {\n", "  acme.once {\n"})
    EXPECT_THAT(afterPass(head + "    %dead = arith.constant 1 : i8\n  }",
                          "canonicalize"),
                HasSubstr(head + "  }\n"));
  std::string dead = " ({\n    %dead = arith.constant 1 : i8\n  })";
  EXPECT_THAT(afterPass("  acme.once" + dead, "canonicalize"),
              HasSubstr("({\n  })"));
  EXPECT_THAT(
      afterPass(R"(  "acme.once"())" + dead + " : () -> ()", "canonicalize"),
      HasSubstr("({\n  ^bb0:\n  })"));
}

TEST(Opaque, IsNamedInARefusal) {
  EXPECT_EQ(
      apply(
          inLoop(
              "    acme.exit_if_zero %n\n    %q = arith.divsi %n, %n : index"),
          "affine.for", "hoist-invariants"),
      "refused: %q could trap, and acme.exit_if_zero may keep it from being "
      "reached");
  std::string text = R"(func.func @f(%a: tensor<8xf32>, %n: index) {
  %p = linalg.exp ins(%a : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  scf.for %i = %n to %n step %n {
    acme.region {
      %x = tensor.extract_slice %p[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
      acme.use %x
    }
  }
  acme.use %p
  return
})";
  EXPECT_THAT(apply(text, "linalg.exp", "fuse-producer-yield-all"),
              HasSubstr("%x is taken within acme.region"));
}

TEST(Opaque, HasNoDefaultDialect) {
  EXPECT_THAT(apply(R"(func.func @f() {
  acme.region {
    %d = arith.constant 1 : index
    acme.use %d
    vector.print %d : index
  }
  return
})",
                    "func.func", "run-pass",
                    {{"pipeline", "convert-arith-to-llvm"}}),
              HasSubstr("= builtin.unrealized_conversion_cast"));
}

TEST(Opaque, KeepsALinalgBodyInOrder) {
  std::string text = R"(#id = affine_map<(i, j) -> (i, j)>
func.func @f(%t: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]} outs(%t : tensor<8x8xf32>) {
  ^bb0(%out: f32):
    %x = acme.random : f32
    linalg.yield %x : f32
  } -> tensor<8x8xf32>
  %e = linalg.exp ins(%r : tensor<8x8xf32>) outs(%t : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %e : tensor<8x8xf32>
})";
  EXPECT_THAT(apply(text, "linalg.generic", "tile", {{"sizes", {4, 4}}}),
              HasSubstr("effects"));
  for (StringRef action : {"interchange", "vectorize", "fuse-elementwise"})
    EXPECT_THAT(apply(text, "linalg.generic", action), HasSubstr("refused"))
        << action.str();
}

TEST(Opaque, KeepsOuterValuesOutOfARegion) {
  std::string text = R"(func.func @f(%t: tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  acme.dispatch [%c0, %c4] (%t) = (%in: tensor<8xf32>) {
    %zero = arith.constant 0 : index
    %e = linalg.exp ins(%in : tensor<8xf32>) outs(%in : tensor<8xf32>) -> tensor<8xf32>
    acme.return %e, %zero
  }
  return
})";
  EXPECT_THAT(apply(text, "linalg.exp", "tile", {{"sizes", {4}}}),
              HasSubstr("    %c4_1 = arith.constant 4 : index\n"));
  EXPECT_THAT(
      apply(text, "func.func", "run-pass", {{"pipeline", "cse,canonicalize"}}),
      HasSubstr("changes nothing"));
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
