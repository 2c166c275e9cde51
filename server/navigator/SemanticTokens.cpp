#include "server/navigator/SemanticTokens.h"
#include "transforms/editing/TestColours.h"
#include "transforms/editing/TestLines.h"

namespace mlir::assist {
namespace {

/// Only LSP's own types, which every theme has a colour for.
enum TokenType { Keyword, Function, Variable, Regexp, String, Macro };
constexpr const char *kTypeNames[] = {"keyword", "function", "variable",
                                      "regexp",  "string",   "macro"};

TokenType typeOf(Colour::Kind kind) {
  switch (kind) {
  case Colour::Tag:
    return Keyword;
  case Colour::Program:
    return Function;
  case Colour::Definition:
  case Colour::Variable:
    return Variable;
  case Colour::Regex:
    return Regexp;
  case Colour::Message:
    return String;
  case Colour::Bracket:
    return Macro;
  }
  llvm_unreachable("each kind has its case");
}

} // namespace

Json describeSemanticTokens() {
  return {{"legend",
           {{"tokenTypes", kTypeNames},
            {"tokenModifiers", Json::array({"declaration"})}}},
          {"full", true},
          {"range", true}};
}

Reply handleSemanticTokens(const OpenText &file, std::optional<Range> range) {
  // Editors ask again after each edit. On this error they show none, and go on
  // asking for the lines on the screen.
  constexpr size_t kMostDirectives = 10'000;
  if (!range && file.source.tests().lines().size() > kMostDirectives)
    return Reply::failure(ErrorCode::RequestCancelled,
                          "the document has too many directives to colour at "
                          "once; ask for a range");

  PositionMap positions = file.positions();
  std::vector<size_t> data;
  Position last;
  for (auto [written, kind] : testColoursIn(
           file.source, range ? positions.toOffsets(*range)
                              : TextRange{0, file.source.text().size()})) {
    auto [start, end] = positions.toRange(written);
    data.insert(data.end(), {start.line - last.line,
                             start.character -
                                 (start.line == last.line ? last.character : 0),
                             end.character - start.character, typeOf(kind),
                             kind == Colour::Definition});
    last = start;
  }
  return Reply::success({{"data", data}});
}

} // namespace mlir::assist
