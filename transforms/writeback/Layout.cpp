#include "transforms/writeback/Layout.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/syntax/Directives.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/writeback/Leftovers.h"
#include "transforms/writeback/TextMerge.h"

namespace mlir::assist {
namespace {

/// Moves text from one indentation to another.
struct Shift {
  StringRef from, to;

  std::string apply(StringRef indent) const {
    if (from == to)
      return indent.str();
    size_t common = llvm::mismatch(from, indent).first - from.begin();
    return (to + indent.drop_front(common)).str();
  }
};

class Writer {
public:
  Writer(const Correspondence &matches, Reprint reprint)
      : matches(matches), source(matches.unit().text()),
        lineBreak(matches.unit().lineBreak()), texts(matches, reprint),
        leftovers(matches) {}

  LaidOut run();

private:
  void writeOp(Operation *op, StringRef indent);
  void writeHead(const OpText::Head &head, Shift shift, bool withComments);
  void writeRegion(const Hole &hole, Shift shift);
  void writeHeader(Block &block, Shift shift, bool withComments);
  void writeOps(Block &block, bool terminator, Shift shift, StringRef indent);
  bool writeGap(Operation *first, const SourceBlock *origin, StringRef indent);
  bool wouldContinueOpAbove(Operation &op) const;
  SmallVector<StringRef> repeatedComments(Operation *op) const;
  void writeLead(Operation *op, StringRef indent, bool dropBlankLines);
  void writeTrail(Operation *op, StringRef indent);

  void writeShifted(StringRef text, Shift shift);
  void writeTrivia(TextRange range, Shift shift);
  void writeComments(ArrayRef<StringRef> comments, StringRef indent);
  void startLine(StringRef indent);
  void endComment(StringRef indent);

  const Correspondence &matches;
  StringRef source, lineBreak;
  OpText texts;
  Leftovers leftovers;
  LaidOut result;
  std::string &out = result.text;
  /// Where the last comment ends. Nothing may follow it on its line.
  size_t commentEnd = std::string::npos;
};

void Writer::startLine(StringRef indent) {
  // A chunk starts at the end of its separator's line.
  if (!out.empty() || hasLineBreak(source.take_front()))
    out += lineBreak;
  out += indent;
}

void Writer::endComment(StringRef indent) {
  if (commentEnd == out.size())
    startLine(indent);
}

void Writer::writeComments(ArrayRef<StringRef> comments, StringRef indent) {
  for (StringRef comment : comments) {
    startLine(indent);
    out += comment;
    commentEnd = out.size();
  }
}

void Writer::writeShifted(StringRef text, Shift shift) {
  // Printed text breaks its lines with LF, whatever the file does.
  bool printed = text.begin() < source.begin() || text.begin() > source.end();
  if (!printed && shift.from == shift.to) {
    out += text;
    return;
  }
  for (size_t done = 0; done < text.size();) {
    size_t end = lineEnd(text, done);
    out += text.slice(done, end);
    if (end == text.size())
      break;
    StringRef rest = text.substr(end);
    StringRef eol = rest.take_front(rest.starts_with("\r\n") ? 2 : 1);
    out += printed && eol == "\n" ? lineBreak : eol;
    done = end + eol.size();
    StringRef indent = indentAt(text, done);
    done += indent.size();
    bool blank = hasLineBreak(text.substr(done, 1));
    out += blank ? indent.str() : shift.apply(indent);
  }
}

void Writer::writeTrivia(TextRange range, Shift shift) {
  StringRef trivia = range.in(source);
  if (trivia.empty())
    return;
  if (!hasLineBreak(trivia.take_front()))
    endComment(shift.to);
  writeShifted(trivia, shift);
  if (trivia.substr(lineStart(trivia, trivia.size())).contains("//"))
    commentEnd = out.size();
}

void Writer::writeHead(const OpText::Head &head, Shift shift,
                       bool withComments) {
  StringRef text = head.text;
  size_t done = 0;
  bool plain = head.holes.empty() && (withComments || !text.contains("//"));
  for (Token token = plain ? Token() : lexAt(text, 0); token;
       token = lexAt(text, token.end())) {
    StringRef pending = text.slice(done, token.begin);
    if (token.kind == Token::Comment && !withComments) {
      writeShifted(pending.rtrim(), shift);
      done = token.end();
    } else if (token.kind == Token::Hole) {
      writeShifted(pending, shift);
      unsigned number = 0;
      token.text.trim(kHoleMark).getAsInteger(10, number);
      if (auto hole = head.holes.find(number); hole != head.holes.end())
        writeRegion(hole->second, shift);
      done = token.end();
    }
  }
  writeShifted(text.substr(done), shift);
}

void Writer::writeOp(Operation *op, StringRef indent) {
  const Correspondence::Match &match = matches.of(op);
  if (match.frozen) {
    size_t begin = out.size();
    out += match.origin->range.in(source);
    result.ops[match.order] = {{begin, out.size()}, /*verbatim=*/true};
    return;
  }
  OpText::Head head = texts.headOf(op);
  if (trailingLocation(leftovers.of(op).location.empty() ? "" : head.text)
          .empty())
    head.text += leftovers.of(op).location;
  for (StringRef comment : head.displaced) {
    if (match.survivor) {
      out += comment;
      startLine(indent);
    }
  }
  size_t begin = out.size();
  Shift shift{match.origin ? match.origin->indent : "", indent};
  if (head.verbatim && match.survivor && head.holes.empty() &&
      leftovers.of(op).location.empty())
    writeShifted(match.origin->range.in(source), shift);
  else
    writeHead(head, shift, match.survivor);
  if (matches.knows(op))
    result.ops[match.order] = {{begin, out.size()}, head.verbatim};
}

void Writer::writeHeader(Block &block, Shift shift, bool withComments) {
  const SourceBlock *origin = matches.originOf(&block);
  bool written = origin && !origin->header.empty();
  OpText::Head header = texts.headerOf(&block);
  if (withComments)
    writeComments(header.displaced, shift.to);
  if (written && withComments)
    writeTrivia(origin->lead, shift);
  else
    startLine(written ? shift.apply(indentAt(source, origin->header.begin))
                      : shift.to.str());
  endComment(shift.to);
  writeHead(header, shift, withComments);
  if (written && withComments)
    writeTrivia(origin->trail, shift);
}

void Writer::writeRegion(const Hole &hole, Shift shift) {
  Region &region = *hole.region;
  const SourceRegion *origin =
      region.empty() ? nullptr : matches.originOf(region);
  bool keepsTrivia = origin && matches.of(region.getParentOp()).survivor;
  bool braces = !origin || origin->range != origin->inner;
  std::string indent =
      (shift.to + (braces ? matches.unit().indentUnit() : "")).str();
  if (origin) {
    auto &ops = origin->blocks.front().ops;
    if (!ops.empty() && hasLineBreak(ops.front()->lead.in(source)))
      indent = shift.apply(ops.front()->indent);
  }

  out += braces ? "{" : "";
  size_t innerBegin = out.size();
  if (keepsTrivia)
    writeTrivia(origin->opening, shift);
  // In generic form, a region needs a label to keep an empty block.
  const SourceOp *owner = matches.of(region.getParentOp()).origin;
  bool isGeneric = !region.getParentOp()->isRegistered() ||
                   (owner && source.substr(owner->nameBegin).starts_with("\""));
  for (Block &block : region) {
    const SourceBlock *written = matches.originOf(&block);
    if (!block.isEntryBlock() || (written && !written->header.empty()) ||
        (hole.entryArguments && block.getNumArguments() > 0) ||
        (block.empty() && (written ? isGeneric : hole.emptyBlock)))
      writeHeader(block, shift, keepsTrivia);
    writeOps(block, hole.terminators || origin, shift, indent);
  }

  StringRef closing = origin ? origin->closing.in(source) : "";
  bool grewLines = origin && !hasLineBreak(origin->inner.in(source)) &&
                   hasLineBreak(StringRef(out).substr(innerBegin));
  bool staysEmpty =
      origin && out.size() == innerBegin && !hasLineBreak(closing);
  if (staysEmpty || (keepsTrivia && (!grewLines || !braces)))
    writeTrivia(origin->closing, shift);
  else if (hasLineBreak(closing))
    startLine(shift.apply(indentAt(source, origin->closing.end)));
  else
    startLine(shift.to);
  if (braces) {
    endComment(shift.to);
    out += "}";
  }
}

/// Writes what stays before the ops from `first` up to the next one that is in
/// place. Returns whether that op's blank line was used up.
bool Writer::writeGap(Operation *first, const SourceBlock *origin,
                      StringRef indent) {
  Operation *next = first;
  while (next && !matches.of(next).inPlace)
    next = next->getNextNode();
  const SourceOp *anchor = next ? matches.of(next).origin : nullptr;
  const Leftovers::Gap &gap = leftovers.before(anchor, origin);
  if (next == first && !gap.blankLine && gap.comments.empty() &&
      gap.foreign.empty())
    return false;
  for (StringRef foreign : gap.foreign) {
    if (matches.unit().isGroup())
      result.unread.push_back({out.size(), out.size() + foreign.size()});
    out += foreign;
    commentEnd = out.size();
  }
  bool anchorHasBlank = anchor && opensWithBlankLine(anchor->lead.in(source));
  // New ops join the paragraph of the op that they were made for.
  bool joins =
      anchorHasBlank && next != first && !gap.blankLine &&
      llvm::any_of(next->getPrevNode()->getUsers(),
                   [&](Operation *user) { return next->isAncestor(user); });
  bool hasNewOps = next != first && !matches.isImplied(first);
  bool follows =
      hasNewOps || !gap.comments.empty() || (anchor && !anchorHasBlank);
  if (joins || (gap.blankLine && follows))
    out += lineBreak;
  writeComments(gap.comments, indent);
  return joins;
}

/// A copy in another function repeats its original's comments, but for those
/// that a test reads.
SmallVector<StringRef> Writer::repeatedComments(Operation *op) const {
  const Correspondence::Match &match = matches.of(op);
  if (!matches.unit().isGroup() || match.survivor || !match.origin ||
      op->hasTrait<OpTrait::ConstantLike>())
    return {};
  Operation *original = matches.survivorOf(*match.origin);
  if (!original || original->getParentOfType<FunctionOpInterface>() ==
                       op->getParentOfType<FunctionOpInterface>())
    return {};
  SmallVector<StringRef> comments = commentsIn(match.origin->lead.in(source));
  llvm::append_range(comments, commentsIn(match.origin->trail.in(source)));
  llvm::erase_if(comments, [&](StringRef comment) {
    return comment.contains("expected-") ||
           (comment.contains(':') &&
            directiveOn(comment, 0,
                        likelyPrefixes(matches.unit().document(), source)));
  });
  return comments;
}

void Writer::writeLead(Operation *op, StringRef indent, bool dropBlankLines) {
  const Correspondence::Match &match = matches.of(op);
  const Leftovers::Inheritance &inherited = leftovers.of(op);
  SmallVector<StringRef, 0> above = inherited.above;
  bool besideTaken =
      match.survivor && match.origin->trail.in(source).contains("//");
  llvm::append_range(
      above, ArrayRef(inherited.beside)
                 .drop_back(besideTaken || inherited.beside.empty() ? 0 : 1));
  StringRef lead = match.origin ? match.origin->lead.in(source) : "";
  // A blank line sets a new function apart from its neighbours.
  Operation *prior = op->getPrevNode();
  bool standsApart = (prior ? !match.inPlace || !matches.of(prior).inPlace
                            : !match.inPlace && opensWithBlankLine(source)) &&
                     isa<FunctionOpInterface>(op);
  // So it does a new first op from the head of the chunk.
  standsApart |= !prior && !match.origin && !out.empty() &&
                 !matches.unit().place().function &&
                 op->getParentOp() == matches.ops().front();
  if (match.inPlace && above.empty() && !dropBlankLines && !standsApart &&
      !inherited.gaveUpLead && (!lead.empty() || !op->getPrevNode())) {
    writeTrivia(match.origin->lead, {match.origin->indent, indent});
    endComment(indent);
    return;
  }
  // Ops that move or are copied together keep the blank lines between them.
  const SourceOp *previous =
      op->getPrevNode() ? matches.of(op->getPrevNode()).origin : nullptr;
  bool together = previous && match.origin &&
                  previous->op->getNextNode() == match.origin->op;
  if (standsApart ? !hasLineBreak(StringRef(out).take_back())
                  : opensWithBlankLine(lead) && !dropBlankLines &&
                        (match.inPlace || together))
    out += lineBreak;
  writeComments(above, indent);
  if (match.survivor && !inherited.gaveUpLead)
    writeComments(commentsIn(lead), indent);
  writeComments(repeatedComments(op), indent);
  startLine(indent);
}

void Writer::writeTrail(Operation *op, StringRef indent) {
  const Correspondence::Match &match = matches.of(op);
  const Leftovers::Inheritance &inherited = leftovers.of(op);
  if (match.survivor)
    writeTrivia(match.origin->trail, {});
  if (!inherited.beside.empty() && commentEnd != out.size()) {
    out += (" " + inherited.beside.back()).str();
    commentEnd = out.size();
  }
  writeComments(inherited.below, indent);
}

/// Whether `op`, if it is indented further, reads as part of the op above it.
bool Writer::wouldContinueOpAbove(Operation &op) const {
  Operation *above = op.getPrevNode();
  if (!above || op.getNumResults() > 0 || !isOpaque(&op) || !isOpaque(above))
    return false;
  const SourceOp *own = matches.of(&op).origin,
                 *other = matches.of(above).origin;
  return own && other &&
         (other->op->getNextNode() != own->op ||
          other->indent.size() >= own->indent.size());
}

void Writer::writeOps(Block &block, bool terminator, Shift shift,
                      StringRef indent) {
  const SourceBlock *origin = matches.originOf(&block);
  bool hasGaps = origin && matches.of(block.getParentOp()).survivor;
  bool atGap = hasGaps, blankLineUsed = false;
  std::string indentAbove;
  for (Operation &op : block) {
    const Correspondence::Match &match = matches.of(&op);
    if (atGap)
      blankLineUsed = writeGap(&op, origin, indent);
    atGap = hasGaps && match.inPlace;
    bool omitted = !terminator && &op == &block.back() &&
                   op.hasTrait<OpTrait::IsTerminator>();
    if (!match.origin && (omitted || matches.isImplied(&op)))
      continue;
    // An op that stays with its siblings keeps even an irregular indentation.
    bool withSiblings = origin && match.origin &&
                        match.origin->op->getBlock() == origin->block &&
                        hasLineBreak(match.origin->lead.in(source));
    std::string own =
        withSiblings ? shift.apply(match.origin->indent) : indent.str();
    if (own.size() > indentAbove.size() && wouldContinueOpAbove(op))
      own = indentAbove;
    indentAbove = own;
    writeLead(&op, own, match.inPlace && blankLineUsed);
    // On a shared line, its regions are indented from that line's start.
    if (match.inPlace && !withSiblings &&
        StringRef(out).rtrim(" \t").size() > 0 &&
        !hasLineBreak(StringRef(out).rtrim(" \t").take_back()))
      own = shift.apply(match.origin->indent);
    writeOp(&op, own);
    writeTrail(&op, own);
  }
  if (atGap)
    writeGap(nullptr, origin, indent);
}

LaidOut Writer::run() {
  const SourceOp &root = matches.unit().root();
  Operation *op = matches.ops().front();
  result.ops.resize(matches.ops().size());
  out.reserve(source.size() + source.size() / 8);
  out += source.take_front(root.range.begin);
  for (StringRef comment : leftovers.of(op).above) {
    out += comment;
    startLine(root.indent);
  }
  writeOp(op, root.indent);
  out += source.substr(root.range.end);
  return std::move(result);
}

} // namespace

TextRange LaidOut::rangeOf(Operation *op, const Correspondence &matches) const {
  if (matches.knows(op))
    return ops[matches.of(op).order].range;
  const SourceOp *origin = op ? originOf(op) : nullptr;
  const auto *frozen = origin ? matches.intactMatchOf(*origin) : nullptr;
  if (!frozen || matches.survivorOf(*origin) != op)
    return {};
  size_t shift = ops[frozen->order].range.begin - frozen->origin->range.begin;
  return {origin->range.begin + shift, origin->range.end + shift};
}

LaidOut layOut(const Correspondence &matches, Reprint reprint) {
  return Writer(matches, reprint).run();
}

} // namespace mlir::assist
