// Every case becomes a test of mlir-opt. Its checks must pass, must stay as
// they are in a second update, and must fail when the output changes.

#include "tests/text/Checking.h"
#include "transforms/syntax/Scopes.h"
#include "transforms/syntax/SyntaxTree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <map>
#include <random>

namespace mlir::assist {
namespace {

constexpr StringRef kMarker = "// -----\n";

std::string contentOf(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

struct Case {
  std::string text, output;
};

/// One run of mlir-opt serves all cases.
std::map<std::string, Case> runOnCases(ArrayRef<StringRef> flags) {
  std::map<std::string, Case> cases;
  for (const auto &entry :
       std::filesystem::recursive_directory_iterator(SOURCE_DIR "/tests/cases"))
    if (entry.path().extension() == ".mlir")
      cases[entry.path()].text = contentOf(entry.path());

  llvm::SmallString<128> input, output;
  EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("cases", "mlir", input));
  EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("cases", "out", output));
  llvm::FileRemover inputRemover(input), outputRemover(output);
  {
    std::ofstream all(input.c_str(), std::ios::binary);
    for (const auto &[path, one] : cases)
      all << one.text << '\n' << kMarker.str();
  }
  SmallVector<StringRef> arguments{MLIR_OPT_PATH, input, "--split-input-file",
                                   "--allow-unregistered-dialect",
                                   "--mlir-disable-threading"};
  llvm::append_range(arguments, flags);
  llvm::sys::ExecuteAndWait(MLIR_OPT_PATH, arguments, std::nullopt,
                            {"", output, ""});

  std::string printed = contentOf(output.c_str());
  SmallVector<StringRef> chunks;
  StringRef(printed).split(chunks, kMarker);
  ArrayRef<StringRef> rest = chunks;
  for (auto &[path, one] : cases) {
    ArrayRef<StringRef> own =
        rest.take_front(StringRef(one.text).count(kMarker.rtrim()) + 1);
    one.output = llvm::join(own, kMarker);
    rest = rest.drop_front(own.size());
  }
  EXPECT_EQ(rest.size(), 1u) << "mlir-opt did not get through all cases";
  return cases;
}

/// By their kind.
std::map<StringRef, std::vector<std::vector<TextEdit>>>
mutationsOf(StringRef output) {
  std::map<StringRef, std::vector<std::vector<TextEdit>>> found;
  SyntaxTree tree(output);
  auto changeWords = [&](const SyntaxNode &node) {
    for (Token token : node.head())
      if (token.isName())
        found["word changed"].push_back({{token.range(), "other"}});
      else if (token.kind == Token::Word)
        found["number changed"].push_back({{{token.end(), token.end()}, "0"}});
  };
  for (const SyntaxChunk &chunk : tree.chunks()) {
    Scopes scopes(chunk);
    for (const SyntaxNode *alias : chunk.aliases)
      changeWords(*alias);
    for (const SyntaxNode *function : chunk.functions) {
      if (function->opName().starts_with("transform."))
        continue;
      function->walk([&](const SyntaxNode &op) {
        changeWords(op);
        TextRange lines{lineStart(output, op.range.begin),
                        lineEnd(output, op.range.end) + 1};
        // The ops of `linalg.map { arith.addf }` have no line of their own.
        if (op.kind != SyntaxNode::Op || lines.in(output).trim() != op.text())
          return;
        found["op removed"].push_back({{lines, ""}});
        found["op renamed"].push_back({{op.name().range(), "acme.other"}});
        if (&op == function) {
          for (Token token : op.head())
            if (token.kind == Token::Value)
              found["parameter added"].push_back(
                  {{{token.begin, token.begin}, "%new: i7, "}});
          return;
        }
        found["op added"].push_back(
            {{{lines.begin, lines.begin}, "acme.fence\n"}});
        Token previous;
        for (Token token : op.head()) {
          if (token.kind != Token::Value ||
              scopes.nameAt(token.begin)->role != LocalName::Use)
            continue;
          if (previous && previous.text != token.text)
            found["operands swapped"].push_back(
                {{previous.range(), token.text.str()},
                 {token.range(), previous.text.str()}});
          previous = token;
        }
      });
    }
  }
  return found;
}

/// What a tool that knows the dialects of `text` might print for it.
std::string withoutComments(StringRef text) {
  std::string code;
  for (StringRef line : llvm::split(text, '\n')) {
    for (StringRef comment : commentsIn(line))
      line = line.drop_back(comment.size());
    if (!line.trim().empty())
      code += (line.rtrim() + "\n").str();
  }
  return code;
}

void updateAllCases(ArrayRef<StringRef> flags) {
  // FileCheck's regexes take most of the time.
  constexpr size_t kKindsForOneCase = 2;
  bool triesAllKinds = getenv("MLIR_ASSIST_ALL_MUTATIONS");
  std::mt19937 random(20);
  size_t unparsed = 0, mutants = 0;
  std::map<std::string, Case> cases = runOnCases(flags);
  for (auto &[path, one] : cases) {
    SCOPED_TRACE(path);
    if (StringRef(one.output).trim("/- \n").empty()) {
      one.output = withoutComments(one.text);
      ++unparsed;
    }
    std::string test = "// RUN: mlir-opt %s | FileCheck %s\n" + one.text;
    std::vector<CheckedOutput> outputs = pairWithCommands(test, {one.output});
    const RunCommand &fileCheck = outputs[0].fileCheck;
    std::string text = cantFail(updateChecks(test, outputs)).text;
    ASSERT_EQ(fileCheckError(text, one.output, fileCheck), "") << text;
    EXPECT_EQ(cantFail(updateChecks(text, outputs)).text, text);

    auto kinds = mutationsOf(one.output);
    while (kinds.size() > kKindsForOneCase && !triesAllKinds)
      kinds.erase(std::next(kinds.begin(), random() % kinds.size()));
    for (const auto &[kind, all] : kinds) {
      std::string mutant = applyEdits(one.output, all[random() % all.size()]);
      // FileCheck prints some errors itself.
      testing::internal::CaptureStderr();
      std::string error = fileCheckError(text, mutant, fileCheck);
      testing::internal::GetCapturedStderr();
      EXPECT_NE(error, "") << kind.str() << ":\n" << mutant << text;
      ++mutants;
    }
  }
  EXPECT_LT(unparsed, cases.size() / 20);
  EXPECT_GT(mutants, cases.size());
  std::cout << cases.size() << " cases, " << unparsed
            << " of which mlir-opt cannot read; " << mutants << " mutants\n";
}

TEST(UpdateCases, Canonicalized) {
  updateAllCases({"--canonicalize", "--cse"});
}

TEST(UpdateCases, Lowered) {
  updateAllCases({"--convert-linalg-to-loops", "--lower-affine", "--inline"});
}

TEST(UpdateCases, GenericAndPruned) {
  updateAllCases({"--linalg-generalize-named-ops", "--symbol-dce",
                  "--mlir-print-op-generic"});
}

} // namespace
} // namespace mlir::assist
