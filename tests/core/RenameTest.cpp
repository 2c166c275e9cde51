// Renaming. `¦` marks the cursor.

#include "transforms/editing/Rename.h"
#include "tests/core/EditingSupport.h"
#include "transforms/reading/Unit.h"
#include <random>

using testing::HasSubstr;

namespace mlir::assist {
namespace {

/// The new text, or the reason.
std::string renamed(const std::string &text, StringRef name) {
  Marked source(text);
  auto edits = rename(source, source.cursor, name);
  return edits ? applyEdits(source.text(), *edits)
               : toString(edits.takeError());
}

/// `text` has NAME where the name stands, and the cursor is on each in turn.
void expectRenames(const std::string &text, const std::string &old,
                   const std::string &given, const std::string &result = "") {
  for (size_t at = 0; (at = text.find("NAME", at)) != text.npos; ++at) {
    std::string marked = text;
    marked.insert(at + 4, "¦");
    EXPECT_EQ(renamed(replaceAll(marked, "NAME", old), given),
              replaceAll(text, "NAME", result.empty() ? given : result))
        << "at " << at;
  }
}

TEST(Rename, AValueInItsScopeAlone) {
  expectRenames(R"(func.func @f(%n: index) {
  scf.for %i = %n to %n step %n {
    %NAME:2 = acme.split %i {note = "%x"} // %x
    acme.use %NAME#0, %NAME#1, %xy
  }
  scf.for %i = %n to %n step %n {
    %x = arith.addi %i,
  }
}
// -----
%x = acme.make
)",
                "x", "pair");
  expectRenames("func.func @f(%NAME: f32) -> f32 {\n  return %NAME : f32\n}\n"
                "func.func private @g(%a: f32)",
                "a", "%b.1", "b.1");
  expectRenames("func.func @f(%NAME: index) {\n  scf.for %i = %NAME to %NAME "
                "step %NAME {\n  }\n}",
                "0", "n");
}

TEST(Rename, KeepsTokensApart) {
  EXPECT_EQ(renamed("%0¦ = acme.a\nacme.b %0to", "n"),
            "%n = acme.a\nacme.b %n to");
}

TEST(Rename, ValuesOfUnknownOps) {
  expectRenames(R"(func.func @f(%c: i32) {
  %r = acme.while(%NAME = %c) : i32
  cond {
    acme.test %NAME
  } do {
    acme.step %NAME
  }
})",
                "i", "count");
  expectRenames("hw.module @m(in %a: i1) {\n  %b = comb.xor %a, %NAME\n  %NAME "
                "= seq.reg %b\n}",
                "late", "state");
  expectRenames("aie.device {\n  %NAME = aie.buffer\n  aie.sequence @s(%a: i1) "
                "{\n    aie.use %NAME\n  }\n}",
                "b", "buffer");
}

TEST(Rename, Labels) {
  expectRenames(R"(func.func @f(%c: i1) {
  cf.cond_br %c, ^NAME, ^bb2
^NAME:
  scf.execute_region {
    cf.br ^bb1
  ^bb1:
    scf.yield
  }
  cf.br ^NAME
^bb2:
  return
})",
                "bb1", "loop");
}

TEST(Rename, Symbols) {
  const std::string text = R"(module @kernels {
  func.func private @NAME()
  acme.export @NAME
}
module @other {
  func.func private @run()
}
func.func @main() {
  acme.launch @kernels::@NAME {also = @other::@run}
  return
})";
  expectRenames(text, "run", "start");
  expectRenames(text, "run", "@\"two words\"", "\"two words\"");
  EXPECT_EQ(
      renamed(
          "\"func.func\"() <{sym_name = \"f\"}> ({}) : () -> ()\nacme.use @f¦",
          "g"),
      "\"func.func\"() <{sym_name = \"g\"}> ({}) : () -> ()\nacme.use @g");
}

TEST(Rename, ASymbolInItsOwnTable) {
  for (const char *text : {R"(memref.global @g : memref<f32>
gpu.module @kernels {
  memref.global @NAME : memref<f32>
  func.func @f() {
    %m = memref.get_global @NAME : memref<f32>
  }
})",
                           R"(llvm.comdat @c {
  llvm.comdat_selector @NAME any
}
llvm.func @g() comdat(@c::@NAME))",
                           R"(func.func private @NAME()
func.func @f() {
  call @NAME() : () -> ()
  builtin.module {
    func.func private @g()
    func.func @h() {
      func.call @g() : () -> ()
    }
  }
})",
                           R"(#entry = #acme.entry<@NAME>
module attributes {entry = @NAME} {
  func.func private @NAME()
})",
                           R"(omp.private {type = private} @NAME : i32
func.func @f(%p: !llvm.ptr) {
  omp.parallel private(@NAME %p -> %q : !llvm.ptr) {
  }
})"})
    expectRenames(text, "g", "other");
  EXPECT_EQ(
      renamed("\"acme.x\"() {\"sym_name\" = \"f\"} : () -> ()\nacme.y [@f¦]",
              "g"),
      "\"acme.x\"() {\"sym_name\" = \"g\"} : () -> ()\nacme.y [@g]");
}

TEST(Rename, RefusesASymbolThatMayBeEitherOfTwo) {
  for (const char *text :
       {"acme.global @g¦\nmodule {\n  acme.global @g\n}",
        "func.func private @g¦()\nacme.table @t {\n  acme.entry @g\n}",
        "#a = [@g]\nfunc.func private @g¦()\nmodule {\n  func.func private "
        "@g()\n}",
        "func.func private @g¦()\nmodule attributes {a = @g} {\n  func.func "
        "private @g()\n}"})
    EXPECT_THAT(renamed(text, "other"), HasSubstr("cannot tell")) << text;
  EXPECT_THAT(renamed("func.func private @g¦()\nacme.use [@\"\\67\"]", "f"),
              HasSubstr("another spelling"));
  EXPECT_THAT(
      renamed("func.func private @f¦()\nfunc.func private @\"\\67\"()", "g"),
      HasSubstr("is taken"));
}

TEST(Rename, TheBodyOfAWhileLoopHasItsOwnNames) {
  expectRenames(R"(func.func @f(%x: i1) {
  scf.while (%NAME = %x) : (i1) -> i1 {
    scf.condition(%NAME) %NAME : i1
  } do {
  ^bb0(%b: i1):
    scf.yield %b : i1
  }
})",
                "a", "b");
}

TEST(Rename, Aliases) {
  expectRenames(R"(#NAME = affine_map<(d0) -> (d0)>
#both = [#NAME, #map.x, #map2, #acme.x<#NAME>] // #map
!map = f32
// -----
#map = 1)",
                "map", "same");
  expectRenames("!NAME = f32\nfunc.func private @f(tensor<4x!NAME>) -> !NAME",
                "t", "!real", "real");
}

TEST(Rename, RefusesAClash) {
  const std::string values = R"(func.func @f(%a: index, %b: index) {
  scf.for %i = %a to %b step %a {
    %inner = acme.make %undefined
  }
  %after = acme.make
})";
  auto from = [&](const char *old, const char *name) {
    std::string text = values;
    return renamed(text.insert(text.find(old) + 1, "¦"), name);
  };
  EXPECT_EQ(from("%a", "b"), "%b is taken: see line 1");
  EXPECT_EQ(from("%a", "inner"), "%inner is taken: see line 3");
  EXPECT_EQ(from("%inner", "i"), "%i is taken: see line 2");
  EXPECT_EQ(from("%b", "undefined"), "%undefined is taken: see line 3");
  EXPECT_EQ(from("%after", "inner"), replaceAll(values, "%after", "%inner"));
  EXPECT_EQ(from("%inner", "after"), replaceAll(values, "%inner", "%after"));

  EXPECT_THAT(
      renamed("func.func @f() {\n  cf.br ^a¦\n^a:\n  cf.br ^b\n^b:\n}", "b"),
      HasSubstr("is taken"));
  EXPECT_THAT(renamed("#a¦ = 1\n#b = 2", "b"), HasSubstr("is taken"));
  EXPECT_THAT(
      renamed("func.func private @f¦()\nmemref.global @g : memref<f32>", "g"),
      HasSubstr("is taken"));
  EXPECT_THAT(renamed("func.func private @f¦()\nmodule {\n  func.func private "
                      "@g()\n  acme.use [@f]\n}",
                      "g"),
              HasSubstr("is taken"));
}

TEST(Rename, RefusesABadName) {
  for (const char *name : {"", "%", "1a", "a b", "a#0", "größe", "a,%b", "^a"})
    EXPECT_THAT(renamed("%a¦ = acme.make", name), HasSubstr("is no name"))
        << name;
  EXPECT_THAT(renamed("#a¦ = 1", "b.c"), HasSubstr("is no name"));
  for (const char *name : {"", "1", "a b", "a-b", "\"a", "\"\"", "\"a\\\""})
    EXPECT_THAT(renamed("func.func private @f¦()", name),
                HasSubstr("is no symbol"))
        << name;
}

TEST(Rename, RefusesWhereTheTextLeavesADoubt) {
  for (const char *text : {"func.func @f(%n¦: i32, %m: i32) {\n  acme.run "
                           "args(%n = %m) {\n    acme.use %n\n  }\n}",
                           "acme.graph @g(%a: i1) {\n  acme.on %clock {\n    "
                           "acme.b\n  }\n  %clock¦ = acme.make\n}",
                           "%a¦ = acme.make\nacme.use #acme.ref<%a>",
                           "module @m {\n  func.func private "
                           "@f¦()\n}\nfunc.func @g() {\n  acme.call [@f]\n}"})
    EXPECT_THAT(renamed(text, "other"), HasSubstr("cannot tell")) << text;
  EXPECT_THAT(renamed("acme.use %a¦", "b"),
              HasSubstr("cannot find the definition"));
  EXPECT_THAT(renamed("acme.u¦se // %a", "b"), HasSubstr("only values"));
}

/// The IR without its names, or nothing if it is not valid.
std::string meaningOf(const std::string &text) {
  SyntaxTree tree(text);
  auto unit = Unit::parse(testEngine().contexts(), text,
                          {&tree, &tree.chunks()[0], nullptr});
  if (!unit)
    return llvm::consumeError(unit.takeError()), "";
  std::string printed;
  llvm::raw_string_ostream stream(printed);
  (*unit)->root().op->print(stream, OpPrintingFlags().printGenericOpForm());
  return printed;
}

TEST(Rename, ToAnyNameOfTheFileKeepsTheMeaningOrIsRefused) {
  std::mt19937 dice(1);
  size_t accepted = 0, refused = 0;
  for (const Case &one : Case::all()) {
    Marked source(one.text);
    std::vector<Token> names;
    source.tree().forEachToken([&](Token token, const SyntaxNode &) {
      if (token.kind == Token::Value || token.kind == Token::Label ||
          namesAlias(one.text, token))
        names.push_back(token);
    });
    std::string meaning = meaningOf(one.text);
    for (int round = 0; round < 8 && !meaning.empty() && !names.empty();
         ++round) {
      Token old = names[dice() % names.size()],
            other = names[dice() % names.size()];
      auto edits = llvm::expectedToOptional(
          rename(source, old.begin, other.text.drop_front().split('#').first));
      ++(edits ? accepted : refused);
      if (edits)
        EXPECT_EQ(meaningOf(applyEdits(one.text, *edits)), meaning)
            << one.name << ": " << old.text.str() << " to " << other.text.str();
    }
  }
  EXPECT_GT(accepted, 200u);
  EXPECT_GT(refused, 200u);
}

} // namespace
} // namespace mlir::assist
