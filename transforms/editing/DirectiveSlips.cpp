#include "transforms/editing/DirectiveSlips.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {
namespace {

/// Whether they differ in no more than case and one wrong, missing, extra or
/// swapped letter.
bool isOneSlipApart(StringRef typed, StringRef meant) {
  while (!typed.empty() && !meant.empty() &&
         llvm::toUpper(typed.front()) == llvm::toUpper(meant.front()))
    typed = typed.drop_front(), meant = meant.drop_front();
  while (!typed.empty() && !meant.empty() &&
         llvm::toUpper(typed.back()) == llvm::toUpper(meant.back()))
    typed = typed.drop_back(), meant = meant.drop_back();
  // Prefixes are numbered on purpose.
  if (llvm::any_of(llvm::concat<const char>(typed, meant), llvm::isDigit))
    return false;
  return std::max(typed.size(), meant.size()) <= 1 ||
         (typed.size() == 2 && meant.size() == 2 && typed[0] == meant[1] &&
          typed[1] == meant[0]);
}

bool looksLikeCode(StringRef pattern) {
  if (pattern.contains("[[") || pattern.contains("{{"))
    return true;
  Token first = lexAt(pattern, 0);
  return first.kind == Token::Value || first.kind == Token::Label ||
         first.kind == Token::Symbol || first.kind == Token::Alias ||
         first.closes() || pattern == "return" ||
         pattern.starts_with("return %") ||
         (dialectOf(pattern, first).size() > 1 && !first.text.ends_with("."));
}

/// As in "CHECK lines were generated" and "CHECK that it folds".
bool goesOnAsProse(StringRef rest) {
  static constexpr StringRef kWords[] = {
      "a",         "all",        "an",      "and",   "are",  "because",
      "below",     "can",        "does",    "for",   "here", "if",
      "in",        "is",         "line",    "lines", "or",   "directives",
      "directive", "that",       "the",     "this",  "to",   "whether",
      "will",      "statements", "patterns"};
  return llvm::is_contained(kWords, rest.split(' ').first.rtrim(",."));
}

/// The directive, if `tag` is one as a whole.
std::optional<Directive> readTag(StringRef tag, const Prefixes &prefixes) {
  std::optional<Directive> directive = directiveOn(tag, 0, prefixes);
  if (directive && directive->tag.size() == tag.size() &&
      directive->kind != Directive::Invalid &&
      directive->kind != Directive::Comment)
    return directive;
  return std::nullopt;
}

} // namespace

std::string nearestTag(StringRef word, const Prefixes &prefixes) {
  StringRef count = word.drop_front(word.rtrim("0123456789").size());
  SmallVector<std::string> suffixes;
  for (auto kind :
       {Directive::Plain, Directive::Next, Directive::Same, Directive::Not,
        Directive::Dag, Directive::Label, Directive::Empty})
    suffixes.push_back(suffixOf(kind).str());
  if (!count.ltrim('0').empty())
    suffixes.push_back(("-COUNT-" + count).str());
  for (const std::string &prefix : prefixes.checks) {
    for (const std::string &suffix : suffixes) {
      std::string tag = prefix + suffix;
      // A short prefix is one letter away from many others.
      constexpr size_t kShortest = 5;
      if (prefix.size() >= kShortest || word.starts_with(prefix + "-")
              ? isOneSlipApart(word, tag)
              : word.equals_insensitive(tag))
        return tag + ":";
    }
  }
  return "";
}

std::optional<Slip> slipOn(StringRef text, size_t lineBegin,
                           const Prefixes &prefixes) {
  SmallVector<StringRef> comments =
      commentsIn(text.slice(lineBegin, lineEnd(text, lineBegin)));
  StringRef body = comments.empty() ? "" : comments[0].ltrim("/ \t").rtrim();
  StringRef word = body.take_while(isPrefixChar);
  if (word.empty())
    return std::nullopt;
  size_t begin = body.data() - text.data();
  auto make = [&](Slip::Kind kind, size_t tagSize, Directive directive,
                  std::string meant) {
    size_t end = begin + body.size();
    directive.prefix = {begin, begin + directive.prefix.size()};
    directive.tag = {begin, begin + tagSize};
    directive.pattern = {end - body.substr(tagSize).ltrim().size(), end};
    return Slip{kind, directive, std::move(meant)};
  };
  auto misspelt = [&](size_t tagSize, const std::string &meant) {
    return make(Slip::Misspelt, tagSize, *readTag(meant, prefixes), meant);
  };

  // `CHECK NEXT:`, `CHECK -NEXT:` and `CHECK-NEXT :`.
  size_t colon = body.find(':');
  if (StringRef head = body.take_front(colon);
      colon < 40 && head.contains(' ')) {
    SmallVector<StringRef> pieces;
    llvm::SplitString(head, pieces, " \t-");
    if (std::string tag = llvm::join(pieces, "-") + ":"; readTag(tag, prefixes))
      return misspelt(colon + 1, tag);
  }

  StringRef rest = body.drop_front(word.size());
  StringRef modifier = rest.consume_front("{LITERAL}") ? "{LITERAL}" : "";
  if (!rest.consume_front(":")) {
    std::string tag = (word + modifier + ":").str();
    std::optional<Directive> directive = readTag(tag, prefixes);
    bool hasSemicolon = rest.consume_front(";");
    if (!directive || !(hasSemicolon || rest.empty() || llvm::isSpace(rest[0])))
      return std::nullopt;
    bool isWord = directive->prefix.size() == word.size();
    StringRef pattern = rest.ltrim();
    if (pattern.empty() ? directive->kind != Directive::Empty
                        : !looksLikeCode(pattern) &&
                              (goesOnAsProse(pattern) ||
                               (isWord && !word.starts_with("CHECK"))))
      return std::nullopt;
    return make(Slip::NoColon, body.size() - rest.size(), *directive, tag);
  }

  size_t tagSize = body.size() - rest.size();
  bool isCode = looksLikeCode(rest.ltrim());
  bool isCapitals = llvm::none_of(word, llvm::isLower);
  if (std::string tag = nearestTag(word, prefixes); !tag.empty()) {
    // "Check: the loop is gone" is a sentence.
    if (!isCapitals && !isCode && !word.contains('-') &&
        llvm::any_of(word.take_front(2), llvm::isLower))
      return std::nullopt;
    return misspelt(tagSize, tag.insert(tag.size() - 1, modifier));
  }

  SmallVector<Tag, 1> tags = tagsIn(body.take_front(tagSize));
  if (tags.empty() || !llvm::isAlpha(word.front()))
    return std::nullopt;
  std::optional<Directive> directive =
      readTag(body.take_front(tagSize), {{tags[0].prefix.str()}, {}});
  if (!directive)
    return std::nullopt;
  Slip slip = make(Slip::OtherPrefix, tagSize, *directive, "");
  slip.isSure = tags[0].hasSuffix || !modifier.empty() ||
                word.starts_with("CHECK") || (isCapitals && isCode);
  return slip;
}

} // namespace mlir::assist
