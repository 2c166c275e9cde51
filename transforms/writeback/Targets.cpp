#include "transforms/writeback/Targets.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"
#include "transforms/support/LineDiff.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/writeback/Leftovers.h"

namespace mlir::assist {
namespace {

/// MLIR reports an op at its name, which comes after its results.
size_t nameBeginOf(StringRef text, TextRange op) {
  SyntaxTree tree(op.in(text));
  return op.begin + tree.nodeAt(0).name().begin;
}

/// The start of the line of `after` that is most like the one at `offset`.
size_t correspondingLine(StringRef before, size_t offset, StringRef after) {
  auto linesOf = [](StringRef text, const LineIndex &lines) {
    return llvm::map_to_vector(llvm::seq(lines.size()), [&](size_t number) {
      size_t start = lines.startOf(number);
      StringRef line = text.slice(start, lineEnd(text, start)).trim();
      // A block is known by its label, whatever became of its arguments.
      return line.starts_with('^') ? lexAt(line, 0).text : line;
    });
  };
  LineIndex was(before), now(after);
  size_t line = was.lineAt(offset), found = line;
  for (LineHunk hunk : diffLines(linesOf(before, was), linesOf(after, now))) {
    if (line >= hunk.oldEnd)
      found = hunk.newEnd + line - hunk.oldEnd;
    else if (line >= hunk.oldBegin)
      found = std::min(hunk.newBegin + line - hunk.oldBegin,
                       std::max(hunk.newEnd, size_t(1)) - 1);
  }
  return now.startOf(found);
}

class Follower {
public:
  Follower(const Correspondence &matches, const LaidOut &laidOut)
      : matches(matches), unit(matches.unit()), laidOut(laidOut) {}

  llvm::Expected<size_t> follow(const Expectation &expectation);

private:
  /// Where the op, or the one that took its place, is now.
  TextRange successorOf(const SourceOp &op);

  const Correspondence &matches;
  const Unit &unit;
  const LaidOut &laidOut;
  std::optional<Leftovers> leftovers;
};

TextRange Follower::successorOf(const SourceOp &op) {
  if (Operation *survivor = matches.survivorOf(op))
    return laidOut.rangeOf(survivor, matches);
  if (!leftovers)
    leftovers.emplace(matches);
  if (Operation *heir = leftovers->heirOf(op))
    return laidOut.rangeOf(heir, matches);
  // An op on buffers has no result to replace, but a new op does its writing.
  for (Operation *made : llvm::reverse(matches.ops()))
    if (!matches.of(made).origin && hasEffect<MemoryEffects::Write>(made) &&
        llvm::is_contained(sourcesOf(made->getLoc()), &op))
      return laidOut.rangeOf(made, matches);
  return {};
}

llvm::Expected<size_t> Follower::follow(const Expectation &expectation) {
  auto lose = [&](StringRef how, const SourceOp &op) {
    return refuse(
        "this would {0} {1}, at which the comment {2} points", how,
        describe(op.op),
        expectation.comment.in(unit.document()).ltrim("/ \t").rtrim());
  };
  StringRef before = unit.text(), after = laidOut.text;
  size_t begin = *expectation.target - unit.offset();
  std::optional<size_t> found;
  for (Token token = lexCodeAt(before, begin);
       token && token.begin < lineEnd(before, begin);
       token = lexCodeAt(before, token.end())) {
    const SourceOp &op = unit.opAt(unit.offset() + token.begin);
    if (op.nameBegin != token.begin || !unit.isWritten(op))
      continue;
    TextRange now = successorOf(op);
    if (now.empty())
      return lose("remove", op);
    size_t name = nameBeginOf(after, now);
    if (found && lineStart(after, *found) != lineStart(after, name))
      return lose("split the line of", op);
    found = name;
  }
  if (found)
    return *found;

  // A block's header, or a later line of an op.
  const SourceOp &around = unit.opAt(*expectation.target);
  TextRange was = around.range, now = successorOf(around);
  if (!unit.isWritten(around))
    was = {0, before.size()}, now = {0, after.size()};
  else if (now.empty())
    return lose("remove", around);
  return now.begin + correspondingLine(was.in(before),
                                       std::max(begin, was.begin) - was.begin,
                                       now.in(after));
}

/// Where the comment stands, if no code is between it and its target.
std::optional<CommentMove::Side> sideOf(StringRef text,
                                        const Expectation &expectation) {
  size_t target = *expectation.target, comment = expectation.comment.begin;
  size_t start = lineStart(text, comment);
  if (start == lineStart(text, target))
    return CommentMove::Beside;
  if (comment < target && lexCodeAt(text, start).begin == target)
    return CommentMove::Above;
  if (comment > target &&
      lexCodeAt(text, lineEnd(text, target)).begin > comment)
    return CommentMove::Below;
  return std::nullopt;
}

} // namespace

llvm::Expected<MovedTargets> followTargets(const Correspondence &matches,
                                           const LaidOut &laidOut,
                                           ArrayRef<Expectation> expectations) {
  TextRange range = matches.unit().range();
  Follower follower(matches, laidOut);
  MovedTargets moved;
  for (const Expectation &it : expectations)
    if (it.target && range.contains(*it.target) && !moved.contains(*it.target))
      if (llvm::Error error = follower.follow(it).moveInto(moved[*it.target]))
        return error;
  return moved;
}

std::vector<CommentMove> rejoinTargets(const Unit &unit, StringRef text,
                                       ArrayRef<Expectation> expectations,
                                       const MovedTargets &moved) {
  if (moved.empty())
    return {};
  std::vector<Aim> aims;
  std::map<std::pair<StringRef, size_t>, std::optional<CommentMove::Side>>
      sides;
  for (const Expectation &it : expectations) {
    if (!it.target || !moved.contains(*it.target) ||
        !unit.range().contains(it.comment.begin))
      continue;
    Aim aim = aims.emplace_back(
        Aim{it.comment.in(unit.document()), moved.at(*it.target)});
    // One that starts otherwise may also be a FileCheck directive.
    if (aim.comment.ltrim("/ \t").starts_with("expected-"))
      sides[{aim.comment, lineStart(text, aim.target)}] =
          sideOf(unit.document(), it);
  }

  std::vector<CommentMove> moves;
  DenseSet<size_t> besideTaken;
  for (const auto &[expectation, target] : findMisses(text, aims)) {
    size_t start = lineStart(text, target), end = lineEnd(text, target);
    auto side = sides[{expectation.comment.in(text), start}];
    // The unit's first and last lines may hold code that is not its own.
    if (!side || end == text.size() ||
        (side == CommentMove::Above && start == 0))
      continue;
    if (side != CommentMove::Beside ||
        (commentsIn(text.slice(start, end)).empty() &&
         besideTaken.insert(start).second))
      moves.push_back({expectation.comment, *side, target});
  }
  return moves;
}

} // namespace mlir::assist
