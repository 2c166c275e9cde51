// Changes only what stands between tokens. Random bytes would end in MLIR's
// parser, and never reach write-back.

#include "transforms/syntax/Lexer.h"
#include <random>

using namespace mlir::assist;
using llvm::StringRef;

static std::string makeComment(std::minstd_rand &random) {
  constexpr StringRef kPieces[] = {
      " ",     "{",   "}",  "(",         ")",    "<",     ">",
      "\"",    "\\",  "//", "%0",        "#map", "^bb0:", "loc(",
      "-----", "{-#", "é",  "\0010\001", "\t",   "x.y",   "dense<"};
  std::string comment = "// " + std::to_string(random() % 100);
  for (unsigned count = random() % 4; count > 0; --count)
    comment += kPieces[random() % std::size(kPieces)];
  return comment;
}

static std::string makeTrivia(std::minstd_rand &random) {
  switch (random() % 8) {
  case 0:
    return " ";
  case 1:
    return "\n";
  case 2:
    return "\n\n\t";
  case 3:
    return "\n  " + makeComment(random) + "\n";
  case 4:
    return makeComment(random) + "\r\n";
  default:
    return " " + makeComment(random) + "\n    ";
  }
}

extern "C" size_t LLVMFuzzerCustomMutator(char *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  StringRef text(data, size);
  std::vector<TextRange> gaps;
  Token previous = lexAt(text, 0);
  for (Token token; (token = lexAt(text, previous.end())); previous = token) {
    TextRange gap{previous.end(), token.begin};
    if (previous.kind == Token::Comment)
      gap.begin = gap.end;
    if (!gap.empty() || previous.kind == Token::Comment || previous.opens() ||
        token.opens() || token.closes() || token.is(",") || token.is(":"))
      gaps.push_back(gap);
  }
  if (gaps.empty())
    return size;

  std::minstd_rand random(seed);
  TextRange gap = gaps[random() % gaps.size()];
  if (random() % 2)
    gap.end = gap.begin;
  std::string result = applyEdits(text, {{gap, makeTrivia(random)}});
  return result.size() > maxSize ? size : result.copy(data, maxSize);
}
