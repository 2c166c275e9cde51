// What SSA names, labels and symbols refer to. core/ScopesTest.cpp compares
// valid upstream code with MLIR's parser.

#include "tests/syntax/Properties.h"
#include "transforms/syntax/Scopes.h"
#include "transforms/syntax/Symbols.h"
#include <gmock/gmock.h>

namespace mlir::assist {
namespace {

/// The text with a mark after each name: `!` for a definition, and for a use
/// the line of its definition or `-`. Then `?` if that is in doubt.
std::string marked(StringRef text) {
  SyntaxTree tree(text, knowsAllButAcme);
  const SyntaxChunk &chunk = tree.chunks().front();
  std::map<size_t, std::string> marks;
  auto mark = [&](Token token, bool defines, std::optional<size_t> definition,
                  bool isDoubtful) {
    std::string line =
        definition ? std::to_string(tree.lineAt(*definition)) : "-";
    marks[token.end()] = "'" + (defines ? "!" : line) + (isDoubtful ? "?" : "");
  };
  Scopes scopes(chunk);
  for (const LocalName &name : scopes.names())
    mark(name.token, name.role != LocalName::Use, name.definition, name.doubt);
  for (const SymbolName &name : Symbols(chunk).namesIn(chunk))
    mark(name.token, name.isDefinition,
         name.definer ? std::optional(name.definer->range.begin) : std::nullopt,
         name.isDoubtful);
  std::vector<TextEdit> edits;
  for (auto &[offset, spelling] : marks)
    edits.push_back({{offset, offset}, spelling});
  return applyEdits(text, edits);
}

void expectMarks(StringRef expected) {
  std::string text;
  for (StringRef rest = expected; !rest.empty();) {
    auto [code, after] = rest.split('\'');
    text += code;
    rest = after.ltrim("!?-0123456789");
  }
  EXPECT_EQ(marked(text), expected.str());
}

TEST(Names, FollowRegionsAndBlocks) {
  expectMarks(R"(func.func @f'!(%n'!: index) {
  %r'!:2 = scf.for %i'! = %n'1 to %n'1 step %n'1 iter_args(%a'! = %n'1) {
    scf.yield %a'2, %i'2
  }
  cf.br ^b'9(%r#1'2, %i'-)
^a'!:
  scf.if %late'10 { acme.use %late'10 }
  return
^b'!(%x'!: index, %y'!: index):
  %late'! = acme.get %x'9
  cf.br ^a'6
})");
}

TEST(Names, SayWhereAnUnknownOpLeavesDoubt) {
  expectMarks(R"(acme.kernel @k'!(%n'!: index) {
  acme.each %e'! in %n'1 { acme.use %e'2 }
  acme.a args(%n'1? = %n'1) { acme.b 0 }
  acme.a (%n'1?: index) { acme.b %n'1 }
  acme.when %late'!? { acme.b 0 }
  acme.use %late'7?, %typo'-?
  %late'! = acme.get
}
acme.func private @g'!(%p'!: i32))");
}

TEST(Names, AreFoundBelowABrokenLine) {
  for (std::string broken :
       {"%x'! = arith.addi %n'1,", "%x'! = acme.load %n'1[",
        "%x'- =", "%x'! = tensor.empty() : tensor<4x", "func.call @f'1(%n'1",
        "ari", "%x'! = acme.a {key = \"", "acme.a %n'1)"}) {
    // An unclosed brace takes the function's own.
    std::string next = StringRef(broken).contains('{') ? "" : "}";
    expectMarks("func.func @f'!(%n'!: index) {\n  " + broken +
                "\n  %y'! = acme.b %n'1\n  return %y'3\n" + next +
                "\nfunc.func @g'!(%y'!: index) {\n  return %y'6\n}");
  }
}

TEST(Names, OfSymbolsFollowTheirTables) {
  expectMarks(R"(module @outer'! {
  func.func private @f'!()
  gpu.module @inner'! {
    gpu.func @f'!() { func.call @f'4() }
    acme.entry "compute" @f'4
  }
  memref.global "private" constant @"a table"'! : memref<4xf32>
  "func.func"() <{sym_name = "g"'!}> ({
    "acme.a"() {to = [@f'2, @inner'3::@f'4, @inner'3::@g'-]} : () -> ()
    acme.load @"a table"'7
    acme.buffer @local'-?
    func.call @missing'-() : () -> ()
  }) : () -> ()
})");
}

} // namespace
} // namespace mlir::assist
