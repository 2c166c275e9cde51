#include "server/base/StockText.h"
#include "server/protocol/Limits.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace mlir::assist {
namespace {

constexpr StringRef kMarker = "// -----";
/// What MLIR's lexer passes over.
constexpr StringRef kBlanks(" \t\n\r\0", 5);
constexpr StringRef kByteOrderMark = "\xEF\xBB\xBF";

void blank(std::string &text, TextRange range) {
  for (size_t at = range.begin; at < range.end; ++at)
    if (text[at] != '\n')
      text[at] = ' ';
}

/// Strings and comments end with their line, so it works line by line.
class Converter {
public:
  Converter(StringRef original, StockText &result)
      : original(original), result(result), out(result.text) {}

  void run();

private:
  void convertLine(StringRef line);
  void copyComment(StringRef comment);
  /// Returns the literal's size.
  size_t copyString(StringRef rest);
  bool startsLocation(StringRef rest) const;
  void copyCode(StringRef rest);
  void closeBracket();
  void endChunk();
  size_t offsetOf(StringRef rest) const {
    return rest.data() - original.data();
  }

  StringRef original;
  StockText &result;
  std::string &out;
  size_t lineNumber = 0, lineOffset = 0, chunkStart = 0;
  std::string brackets;
  std::optional<size_t> tooDeep;
  /// The start in `out` of the location being read, and the depth outside it.
  std::optional<std::pair<size_t, size_t>> location;
  /// The last character of code that is not blank.
  char previous = '=';
  bool stringIsOpen = false;
};

void Converter::run() {
  out.reserve(original.size());
  size_t at = 0;
  if (original.starts_with(kByteOrderMark)) {
    at = kByteOrderMark.size();
    result.shifts.push_back({{0, 0}, -ptrdiff_t(at)});
  }
  while (true) {
    size_t end = lineEnd(original, at);
    convertLine(original.slice(at, end));
    // The lexer steps over the end of its buffer in an unclosed string.
    if (std::exchange(stringIsOpen, false) || end < original.size())
      out += '\n';
    if (end == original.size())
      return endChunk();
    at = lineOffset = end + (original.substr(end).starts_with("\r\n") ? 2 : 1);
    ++lineNumber;
  }
}

void Converter::convertLine(StringRef line) {
  if (isChunkMarker(line, !brackets.empty())) {
    endChunk();
    size_t marker = line.find(kMarker) + kMarker.size();
    out += line.take_front(marker);
    chunkStart = out.size();
    return copyComment(line.drop_front(marker));
  }
  while (!line.empty()) {
    if (line.starts_with("//"))
      return copyComment(line);
    if (line.front() == '"') {
      line = line.drop_front(copyString(line));
    } else {
      copyCode(line);
      line = line.drop_front();
    }
  }
}

void Converter::copyComment(StringRef comment) {
  size_t start = out.size();
  out += comment;
  for (size_t at = comment.find(kMarker); at != StringRef::npos;
       at = comment.find(kMarker, at + 1))
    out[start + at + kMarker.size() - 1] = '_';
}

size_t Converter::copyString(StringRef rest) {
  previous = '"';
  size_t size = 1;
  while (size < rest.size() && rest[size] != '"')
    size += rest[size] == '\\' ? 2 : 1;
  stringIsOpen = size >= rest.size();
  StringRef literal = rest.take_front(size + 1);
  size = literal.size();

  // An escape hides a marker and keeps the value, which bytecode needs.
  for (size_t at; (at = literal.find(kMarker)) != StringRef::npos;) {
    out += literal.take_front(at + 2);
    out += "\\20";
    literal = literal.drop_front(at + 3);
    result.shifts.push_back({{lineNumber, offsetOf(literal) - lineOffset}, 2});
  }
  out += literal;
  return size;
}

bool Converter::startsLocation(StringRef rest) const {
  if (!rest.starts_with("loc") || out.empty() ||
      !(kBlanks.contains(out.back()) ||
        StringRef(")]}>\"").contains(out.back())))
    return false;
  // After these characters a location is an attribute, not an op's own.
  if (StringRef("=([<,:").contains(previous))
    return false;
  StringRef after = original.substr(offsetOf(rest) + 3).ltrim(kBlanks);
  while (after.starts_with("//"))
    after = after.substr(lineEnd(after, 0)).ltrim(kBlanks);
  return after.starts_with('(');
}

void Converter::copyCode(StringRef rest) {
  char c = rest.front();
  if (c == 'l' && !location && startsLocation(rest))
    location = {out.size(), brackets.size()};
  out += c;

  if (c == '(' || c == '[' || c == '{' ||
      (c == '<' && !rest.starts_with("<="))) {
    brackets += c;
    if (brackets.size() > kMaxBracketDepth && !tooDeep)
      tooDeep = offsetOf(rest);
  } else if (c == ')' || c == ']' || c == '}') {
    closeBracket();
  } else if (c == '>' && previous != '-' && brackets.ends_with('<')) {
    brackets.pop_back();
  }
  if (!kBlanks.contains(c))
    previous = c;
}

void Converter::closeBracket() {
  // A '<' that is still open was a comparison.
  while (brackets.ends_with('<'))
    brackets.pop_back();
  if (!brackets.empty())
    brackets.pop_back();
  if (location && brackets.size() <= location->second) {
    result.locations.push_back({location->first, out.size()});
    location.reset();
  }
}

void Converter::endChunk() {
  if (tooDeep) {
    result.tooDeep.push_back(*tooDeep);
    out.replace(chunkStart, std::string::npos,
                StringRef(out).substr(chunkStart).count('\n'), '\n');
    while (!result.locations.empty() &&
           result.locations.back().begin >= chunkStart)
      result.locations.pop_back();
  }
  tooDeep.reset();
  location.reset();
  brackets.clear();
  previous = '=';
}

auto shiftsOn(llvm::ArrayRef<StockText::Shift> shifts, size_t line) {
  return std::ranges::equal_range(
      shifts.begin(), shifts.end(), line, {},
      [](const StockText::Shift &shift) { return shift.at.line; });
}

} // namespace

StockText::StockText(StringRef original) { Converter(original, *this).run(); }

std::string StockText::withoutLocations() const {
  std::string result = text;
  for (TextRange range : locations)
    blank(result, range);
  return result;
}

Position StockText::toStock(Position original) const {
  ptrdiff_t column = original.character;
  for (const Shift &shift : shiftsOn(shifts, original.line))
    if (shift.at.character <= original.character)
      column += shift.growth;
  return {original.line, size_t(std::max<ptrdiff_t>(column, 0))};
}

Position StockText::toOriginal(Position stock) const {
  ptrdiff_t column = stock.character;
  for (const Shift &shift : shiftsOn(shifts, stock.line))
    if (column - shift.growth >= ptrdiff_t(shift.at.character))
      column -= shift.growth;
  return {stock.line, size_t(column)};
}

} // namespace mlir::assist
