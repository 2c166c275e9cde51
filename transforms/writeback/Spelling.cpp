#include "transforms/writeback/Spelling.h"
#include "transforms/syntax/Brackets.h"
#include "transforms/writeback/CanonicalText.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

constexpr size_t kLongestUsefulAlias = 4096;

static bool isAffine(StringRef text) {
  return text.starts_with("affine_map") || text.starts_with("affine_set");
}

/// The `(` that opens the dimensions of `affine_map<(...`.
static Token dimensionList(StringRef map) {
  return lexCodeAt(map, map.find('<') + 1);
}

/// Whether `text` has a float as MLIR prints it: 1.000000e+00.
static bool hasLongFloat(StringRef text) {
  // A search for one character is far quicker in megabytes of digits.
  for (size_t at = 0; (at = text.find('+', at + 1)) != StringRef::npos;)
    if (text.substr(at - 1).starts_with("e+0"))
      return true;
  return false;
}

Spelling::Spelling(const Unit &unit) : shortFloats(!hasLongFloat(unit.text())) {
  StringRef document = unit.document();
  // In a chunk, only the aliases above the first op are sure to be defined.
  size_t limit = unit.offset();
  if (!unit.place().function && unit.ops().size() > 1)
    limit += unit.ops()[1].range.begin;
  for (const SyntaxNode *alias : unit.place().chunk->aliases) {
    StringRef value = alias->aliasValue().in(document);
    if (alias->range.end > limit || value.size() > kLongestUsefulAlias ||
        value.starts_with("loc(") || value.contains("distinct"))
      continue;
    StringRef name = alias->name().text;
    std::string key = canonicalText(value, canonicalOfAlias);
    valueOfAlias[name] = value;
    canonicalOfAlias[name] = key;
    if (value.contains('<'))
      aliasOfCanonical.try_emplace(key, name);
    else if (name.starts_with("!") && unit.text().contains(name) &&
             !unit.text().contains(key))
      aliasOfScalar.try_emplace(key, name);
  }
}

std::string Spelling::respellWord(StringRef word) const {
  if (shortFloats && llvm::isDigit(word.front()) && word.contains('.') &&
      word.size() == strlen("1.000000e+00") &&
      word.drop_back().ends_with("e+0")) {
    // Moving the point is exact: 2.550000e+02 is 255.0.
    std::string digits = (word.take_front() + word.substr(2, 6)).str();
    size_t point = word.back() - '0' + 1;
    if (point < digits.size()) {
      StringRef fraction = StringRef(digits).substr(point).rtrim('0');
      return digits.substr(0, point) + "." +
             (fraction.empty() ? "0" : fraction.str());
    }
  }
  for (const auto &[scalar, alias] : aliasOfScalar) {
    StringRef shape = word;
    if (shape.consume_back(scalar) && (shape.empty() || shape.ends_with("x")))
      return (shape + alias).str();
  }
  return word.str();
}

std::string Spelling::respell(StringRef printed, const MapStyle &style) const {
  if (aliasOfCanonical.empty() && aliasOfScalar.empty() &&
      style.dimensions.empty() && !hasLongFloat(printed))
    return printed.str();
  std::string result;
  size_t done = 0, namedUntil = 0;
  for (Token token = lexAt(printed, 0); token; token = lexAt(printed, done)) {
    result += printed.slice(done, token.begin);
    done = token.end();
    bool isName = token.kind == Token::Word || token.kind == Token::Alias;
    if (isName && printed.substr(done).starts_with("<")) {
      size_t end = skipBrackets(printed, lexAt(printed, done));
      StringRef whole = printed.slice(token.begin, end);
      StringRef alias =
          aliasOfCanonical.lookup(canonicalText(whole, canonicalOfAlias));
      if (!alias.empty() && !(style.inlined && isAffine(whole))) {
        result += alias;
        done = end;
        continue;
      }
      if (isAffine(whole) &&
          namesInBracket(whole, dimensionList(whole)).size() ==
              style.dimensions.size())
        namedUntil = end;
    }
    unsigned dimension = 0;
    if (token.begin < namedUntil && token.text.starts_with("d") &&
        !token.text.drop_front().getAsInteger(10, dimension))
      result += style.dimensions[dimension];
    else
      result += token.kind == Token::Word ? respellWord(token.text)
                                          : token.text.str();
  }
  return result;
}

/// Names for new loops, each of which stands for some of the loops in `old`.
static SmallVector<std::string>
deriveLoopNames(ArrayRef<StringRef> old,
                ArrayRef<SmallVector<int64_t>> loopOrigins) {
  SmallVector<std::string> names;
  for (auto [position, origins] : llvm::enumerate(loopOrigins)) {
    std::string name;
    for (int64_t loop : origins) {
      if (size_t(loop) >= old.size())
        return {};
      name += (name.empty() ? "" : "_") + old[loop].str();
    }
    if (llvm::count(loopOrigins, origins) > 1)
      name += std::to_string(
          llvm::count(loopOrigins.take_front(position), origins));
    if (origins.empty() || llvm::is_contained(names, name))
      return {};
    names.push_back(name);
  }
  return names;
}

MapStyle
Spelling::mapStyleOf(StringRef text,
                     ArrayRef<SmallVector<int64_t>> loopOrigins) const {
  MapStyle style;
  SmallVector<StringRef> names;
  bool anyAlias = false;
  for (Token token = lexCodeAt(text, 0); token;
       token = lexCodeAt(text, token.end())) {
    StringRef value = token.kind == Token::Alias
                          ? valueOfAlias.lookup(token.text)
                      : token.is("affine_map") ? text.substr(token.begin)
                                               : "";
    value = value.substr(value.find("affine_map"));
    if (value.empty())
      continue;
    (token.kind == Token::Alias ? anyAlias : style.inlined) = true;
    if (names.empty())
      names = namesInBracket(value, dimensionList(value));
  }
  style.inlined &= !anyAlias;
  if (names.empty() || names.front() == "d0")
    return style;
  style.renumbered = !loopOrigins.empty();
  style.dimensions = style.renumbered ? deriveLoopNames(names, loopOrigins)
                                      : llvm::to_vector_of<std::string>(names);
  return style;
}

} // namespace mlir::assist
