#include "transforms/editing/TestColours.h"
#include "transforms/editing/DirectiveSlips.h"
#include "transforms/editing/TestLines.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {
namespace {

struct Painter {
  void add(size_t begin, size_t end, Colour::Kind kind) {
    if (begin < end)
      colours.push_back({{begin, end}, kind});
  }
  void addDirective(const Directive &directive);
  void addExpectation(const Expectation &expectation);
  void addScriptLine(size_t begin);
  void addPrograms(ArrayRef<RunCommand> commands);

  StringRef text;
  std::vector<Colour> colours = {};
};

void Painter::addDirective(const Directive &directive) {
  add(directive.tag.begin, directive.tag.end, Colour::Tag);
  for (const PatternBlock &block : blocksOf(text, directive)) {
    if (block.isMalformed)
      continue;
    SmallVector<Colour> parts;
    for (auto [name, isDefinition] : block.variables)
      parts.push_back(
          {name, isDefinition ? Colour::Definition : Colour::Variable});
    if (!block.regex.empty())
      parts.push_back({block.regex, Colour::Regex});
    std::ranges::sort(parts, {}, [](Colour it) { return it.range.begin; });
    size_t done = block.range.begin;
    for (Colour part : parts) {
      add(std::exchange(done, part.range.end), part.range.begin,
          Colour::Bracket);
      colours.push_back(part);
    }
    add(done, block.range.end, Colour::Bracket);
  }
}

void Painter::addExpectation(const Expectation &expectation) {
  add(expectation.tag.begin, expectation.designator.end, Colour::Tag);
  size_t done = expectation.message.begin;
  add(done - 2, done, Colour::Bracket);
  for (TextRange regex : expectation.regexes(text)) {
    add(std::exchange(done, regex.end), regex.begin, Colour::Message);
    add(regex.begin, regex.end, Colour::Regex);
  }
  add(done, expectation.message.end, Colour::Message);
  add(expectation.message.end, expectation.message.end + 2, Colour::Bracket);
}

void Painter::addScriptLine(size_t begin) {
  StringRef line = text.take_front(lineEnd(text, begin));
  size_t colon = line.find(':', begin);
  StringRef tag = line.slice(begin, colon).split("//").second.ltrim("/ \t");
  if (!llvm::is_contained({"RUN", "DEFINE", "REDEFINE"}, tag))
    return;
  add(colon - tag.size(), colon + 1, Colour::Tag);
  for (size_t at = colon; (at = line.find('%', at)) != StringRef::npos;) {
    StringRef rest = line.substr(at + 1);
    size_t size = rest.starts_with("{") ? rest.find('}') + 1
                  : rest.starts_with("%")
                      ? 1
                      : rest.take_while([](char c) {
                              return llvm::isAlnum(c) || c == '_';
                            })
                            .size();
    if (size > 0)
      add(at, at + 1 + size, Colour::Variable);
    at += 1 + size;
  }
}

void Painter::addPrograms(ArrayRef<RunCommand> commands) {
  size_t done = 0;
  for (const RunCommand &command : commands) {
    StringRef name = command.words.front();
    StringRef line = text.take_front(command.line.end);
    size_t at = std::max(done, command.line.begin);
    if (command.isPiped)
      at = line.find('|', at);
    if ((at = line.find(name, at)) != StringRef::npos && !name.contains('%'))
      add(at, done = at + name.size(), Colour::Program);
  }
}

} // namespace

std::vector<Colour> testColoursIn(const SourceText &source, TextRange range) {
  StringRef text = source.text();
  const TestLines &tests = source.tests();
  range = {lineStart(text, range.begin), lineEnd(text, range.end)};
  Painter painter{text};
  for (const TestLines::Line &line : tests.lines()) {
    if (!range.contains(line.begin))
      continue;
    // Where a command is hidden, so may a prefix be.
    if (!line.isSlip ||
        (!tests.showsAllRuns() && line.isSure &&
         slipOn(text, line.begin, tests.prefixes())->kind == Slip::OtherPrefix))
      painter.addDirective(tests.read(text, line));
  }
  for (const Expectation &expectation : tests.expectations())
    if (range.contains(expectation.comment.begin))
      painter.addExpectation(expectation);
  for (size_t begin : tests.scriptLines())
    painter.addScriptLine(begin);
  painter.addPrograms(tests.commands());

  std::ranges::sort(painter.colours, {}, [](Colour it) {
    return std::pair(it.range.begin, it.kind);
  });
  std::vector<Colour> colours;
  for (Colour colour : painter.colours)
    if (range.contains(colour.range.begin) &&
        (colours.empty() || colours.back().range.end <= colour.range.begin))
      colours.push_back(colour);
  return colours;
}

} // namespace mlir::assist
