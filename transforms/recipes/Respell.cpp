#include "transforms/recipes/Respell.h"
#include "transforms/actions/Planning.h"
#include "transforms/reading/OwnText.h"
#include "transforms/writeback/SameCode.h"

namespace mlir::assist {

llvm::Expected<Respelled> respell(const Action &action, const Site &site,
                                  const Options &options) {
  llvm::Expected<Plan> plan = makePlan(action, site, options);
  if (!plan)
    return plan.takeError();
  llvm::Expected<Respelling> made = plan->respell();
  if (!made)
    return made.takeError();
  if (made->edits.empty())
    return refuse("this changes nothing here");
  if (llvm::Error error = checkSameCode(*site.unit, made->edits))
    return error;
  return Respelled{std::move(*made), std::move(plan->title)};
}

std::optional<size_t> findSubject(const Unit &unit, const SourceOp &op,
                                  StringRef subject) {
  SmallVector<TextRange> ranges = ownRangesOf(unit, op);
  for (const SyntaxNode *alias : unit.place().chunk->aliases)
    ranges.push_back(alias->range);
  StringRef text = unit.document();
  Token first = lexAt(subject, 0);
  std::optional<size_t> found;
  for (TextRange range : ranges)
    forEachTokenIn(text, range, [&](Token token) {
      // An element type shares its token with the shape: `4xvector<2xf32>`.
      StringRef word = token.text;
      if (token.kind == Token::Word && !token.is(first.text))
        word = word.ltrim("0123456789x");
      size_t begin = token.end() - word.size();
      if (!found && word == first.text &&
          text.substr(begin).starts_with(subject))
        found = begin;
    });
  return found;
}

} // namespace mlir::assist
