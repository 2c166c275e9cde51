#include "transforms/editing/Format.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {
namespace {

constexpr size_t kStep = 2;

bool isBlank(char c) { return c == ' ' || c == '\t'; }
bool isLineBreak(char c) { return c == '\n' || c == '\r'; }

/// As in `// CHECK-NEXT:` and `// RUN:`. Its trailing blanks may be matched.
bool isDirective(StringRef comment) {
  StringRef word = comment.ltrim('/').ltrim(" \t").take_until(isBlank);
  return word.contains(':') && llvm::isUpper(word.front());
}

/// Whether it looks like the output of mlir-opt: a module, or the dump after a
/// pass, and then an empty line.
bool looksPrinted(const SyntaxChunk &chunk, StringRef text) {
  StringRef end = chunk.text().take_back(4);
  if (!end.ends_with("\n\n") && end != "\r\n\r\n")
    return false;
  size_t begin = chunk.range.begin;
  return text.slice(lineStart(text, begin), begin).contains("IR Dump") ||
         llvm::all_of(chunk.regions().front().nodes(), [](const auto &node) {
           return node.kind != SyntaxNode::Op || node.isModule;
         });
}

/// These ops print the arguments of their region on a line that starts with
/// `first`, and indent the region with that line.
bool isIndentedSignature(const SyntaxNode &op, Token first) {
  return first.is("(") &&
         llvm::is_contained({"linalg.map", "linalg.reduce"}, op.name().text);
}

/// The indentation of a line, as it is and as it will be.
struct Indent {
  size_t before = 0, after = 0;
};

/// What the lines of one op's head are placed by.
struct Head {
  const SyntaxNode &node;
  Indent first;
  Brackets open = {};
  /// For each open bracket, the new indentation of its line.
  SmallVector<size_t, 8> openers = {};
  /// The depth of the `<` of an unknown dialect's attribute or type, or 0. MLIR
  /// keeps its body as a string, blanks included.
  size_t verbatimDepth = 0;
};

class Formatter {
public:
  Formatter(const SourceText &source, TextRange range)
      : source(source), text(source.text()),
        lines{lineStart(text, range.begin), lineEnd(text, range.end)} {}

  void formatChunk(const SyntaxChunk &chunk) {
    isPrinted = looksPrinted(chunk, text);
    formatRegion(chunk.regions().front(), chunk.range.begin, 0, 0);
  }

  std::vector<TextEdit> edits;

private:
  std::optional<TextRange> blanksBefore(size_t offset) const;
  size_t widthOf(TextRange blanks) const;
  size_t indentOf(size_t offset) const;
  void replace(TextRange blanks, size_t spaces);
  void indent(TextRange blanks, size_t width);
  void trimLines(TextRange blanks);
  void formatComment(Token comment, size_t width, size_t neighbour);
  void formatGap(TextRange gap, size_t width, size_t neighbour);
  size_t continuationWidth(const Head &head, Token token, size_t width,
                           bool opensRegion) const;
  void followBrackets(Head &head, Token previous, Token token) const;
  void formatHead(Head &head, TextRange part, bool opensRegion);
  void formatNode(const SyntaxNode &node);
  void formatRegion(const SyntaxRegion &region, size_t begin, size_t labels,
                    size_t ops);

  const SourceText &source;
  StringRef text;
  TextRange lines;
  /// MLIR's printers leave a space after many ops, and do not always indent the
  /// rest of an op.
  bool isPrinted = false;
  /// That of the last line that was visited.
  Indent line;
};

/// None unless they start their line.
std::optional<TextRange> Formatter::blanksBefore(size_t offset) const {
  size_t begin = offset;
  while (begin > 0 && isBlank(text[begin - 1]))
    --begin;
  if (begin == 0 || isLineBreak(text[begin - 1]) ||
      text.take_front(begin) == kByteOrderMark)
    return TextRange{begin, offset};
  return std::nullopt;
}

size_t Formatter::widthOf(TextRange blanks) const {
  return blanks.size() + blanks.in(text).count('\t') * (kStep - 1);
}

/// 0 unless `offset` starts its line.
size_t Formatter::indentOf(size_t offset) const {
  return widthOf(blanksBefore(offset).value_or(TextRange()));
}

void Formatter::replace(TextRange blanks, size_t spaces) {
  if ((blanks.size() != spaces || widthOf(blanks) != spaces) &&
      lines.begin <= blanks.begin && blanks.end <= lines.end)
    edits.push_back({blanks, std::string(spaces, ' ')});
}

void Formatter::indent(TextRange blanks, size_t width) {
  line = {widthOf(blanks), width};
  replace(blanks, width);
}

void Formatter::trimLines(TextRange blanks) {
  size_t begin = blanks.begin;
  for (size_t at = begin; at <= blanks.end; ++at) {
    if (at < text.size() && isBlank(text[at]))
      continue;
    if (at > begin && (at == text.size() || isLineBreak(text[at])) &&
        !(isPrinted && begin == blanks.begin && text.slice(begin, at) == " "))
      replace({begin, at}, 0);
    begin = at + 1;
  }
}

/// `neighbour` is the offset of the code that the comment goes with.
void Formatter::formatComment(Token comment, size_t width, size_t neighbour) {
  bool isForTool = isDirective(comment.text);
  if (std::optional<TextRange> blanks = blanksBefore(comment.begin)) {
    // Tests often keep their directives in the margin.
    bool staysInMargin = isForTool && blanks->empty() && indentOf(neighbour);
    // In the margin, a rule would come to end the chunk.
    bool isRule = width == 0 && comment.text.starts_with("// -----");
    if (!staysInMargin && !isRule)
      indent(*blanks, width);
  }
  if (!isForTool)
    replace({comment.begin + comment.text.rtrim(" \t").size(), comment.end()},
            0);
}

/// A gap lies between nodes, so it has only blanks and comments.
void Formatter::formatGap(TextRange gap, size_t width, size_t neighbour) {
  while (gap.in(text).contains('/')) {
    Token comment = lexAt(text, gap.begin);
    trimLines({gap.begin, comment.begin});
    formatComment(comment, width, neighbour);
    gap.begin = comment.end();
  }
  trimLines(gap);
}

/// For the line of `head` that starts with `token`, and has this `width` now.
size_t Formatter::continuationWidth(const Head &head, Token token, size_t width,
                                    bool opensRegion) const {
  // The user may have aligned it with something.
  if (width > head.first.before)
    return head.first.after + width - head.first.before;
  if (!head.openers.empty())
    return head.openers.back() + (token.closes() || token.is(">") ? 0 : kStep);
  // What seems to continue an unknown op may be an op of its own.
  if (head.node.isUnknown || head.node.kind == SyntaxNode::Stray ||
      token.kind == Token::Comment || opensRegion || isPrinted)
    return head.first.after;
  return head.first.after + 2 * kStep;
}

void Formatter::followBrackets(Head &head, Token previous, Token token) const {
  if (token.kind != Token::Punctuation)
    return;
  head.open.take(text, token);
  head.openers.resize(head.open.depth(), line.after);
  if (head.open.depth() < head.verbatimDepth)
    head.verbatimDepth = 0;
  if (!head.verbatimDepth && token.is("<") && previous.kind == Token::Alias &&
      !source.knows(dialectOf(text, previous)))
    head.verbatimDepth = head.open.depth();
}

/// `part` lies between the regions of an op, and ends at a brace or a token.
void Formatter::formatHead(Head &head, TextRange part, bool opensRegion) {
  size_t lastLine = part.begin + lineStart(part.in(text), part.size());
  Token previous{Token::End, "", part.begin};
  while (previous.end() < part.end) {
    Token token = lexAt(text, previous.end());
    if (!head.verbatimDepth) {
      trimLines({previous.end(), token.begin});
      std::optional<TextRange> blanks = blanksBefore(token.begin);
      bool isLast = opensRegion && token.begin >= lastLine;
      size_t width =
          !blanks ? 0
          : isLast && isIndentedSignature(head.node, token)
              ? head.first.after + kStep
              : continuationWidth(head, token, widthOf(*blanks), isLast);
      if (token.kind == Token::Comment)
        formatComment(token, width, head.node.range.begin);
      else if (blanks && token.begin > head.node.range.begin)
        indent(*blanks, width);
    }
    if (token.begin >= part.end)
      break;
    followBrackets(head, previous, token);
    previous = token;
  }
}

void Formatter::formatNode(const SyntaxNode &node) {
  if (node.kind == SyntaxNode::Resources)
    return;
  ArrayRef<SyntaxRegion> regions = node.regions();
  auto partBefore = [&](size_t i) -> TextRange {
    return {i ? regions[i - 1].range.end : node.range.begin,
            i < regions.size() ? regions[i].range.begin : node.range.end};
  };
  // Most heads have one line, and need no lexing.
  bool isWrapped = llvm::any_of(llvm::seq(regions.size() + 1), [&](size_t i) {
    return hasLineBreak(partBefore(i).in(text));
  });
  Head head{node, line};
  for (auto [i, region] : llvm::enumerate(regions)) {
    size_t braces = head.first.after;
    if (isWrapped) {
      formatHead(head, partBefore(i), /*opensRegion=*/true);
      if (isIndentedSignature(node,
                              lexAt(text, lineStart(text, region.range.begin))))
        braces += kStep;
    }
    formatRegion(region, region.range.begin + 1, braces, braces + kStep);
  }
  if (isWrapped)
    formatHead(head, partBefore(regions.size()), /*opensRegion=*/false);
}

/// The `}` is indented as the labels are.
void Formatter::formatRegion(const SyntaxRegion &region, size_t begin,
                             size_t labels, size_t ops) {
  const SyntaxNode *previous = nullptr;
  for (const SyntaxNode &node : region.nodes()) {
    // A half-typed op ends only at a line that is indented no further than its
    // own. After `{ op`, that is the line of the brace.
    if (previous && !blanksBefore(previous->range.begin) &&
        previous->doubtfulEnd())
      ops = labels;
    size_t width = node.kind == SyntaxNode::Label ? labels : ops;
    if (node.range.end >= lines.begin && begin <= lines.end) {
      formatGap({begin, node.range.begin}, width, node.range.begin);
      if (std::optional<TextRange> blanks = blanksBefore(node.range.begin))
        indent(*blanks, width);
      formatNode(node);
    }
    begin = node.range.end;
    previous = &node;
  }
  formatGap({begin, region.innerEnd}, ops,
            previous ? previous->range.begin : region.innerEnd);
  if (std::optional<TextRange> blanks = blanksBefore(region.innerEnd);
      blanks && region.isClosed())
    indent(*blanks, labels);
}

} // namespace

std::vector<TextEdit> formatLines(const SourceText &source, TextRange range) {
  Formatter formatter(source, range);
  for (const SyntaxChunk &chunk : source.tree().chunks())
    formatter.formatChunk(chunk);
  return std::move(formatter.edits);
}

std::string formatted(const SourceText &source) {
  return applyEdits(source.text(),
                    formatLines(source, {0, source.text().size()}));
}

} // namespace mlir::assist
