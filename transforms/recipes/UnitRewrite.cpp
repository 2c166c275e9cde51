#include "transforms/recipes/UnitRewrite.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/recipes/Workbench.h"

using llvm::Error;
using llvm::Expected;

namespace mlir::assist {
namespace {

/// The reason, if `error` is a refusal.
Expected<std::string> refusalIn(Error error) {
  Failure failure = Failure::take(std::move(error));
  if (failure.kind != Failure::Kind::Refused)
    return llvm::make_error<Failure>(failure);
  return failure.reason;
}

/// Unlike MLIR's fingerprint, it does not depend on where the ops are in
/// memory.
struct Digest {
  explicit Digest(Operation *root) {
    auto hashOrigin = [](Value value) { return hash_value(value.getLoc()); };
    root->walk([&](Operation *op) {
      ++ops;
      hash = llvm::hash_combine(
          hash, OperationEquivalence::computeHash(op, hashOrigin, hashOrigin));
    });
  }
  size_t ops = 0;
  llvm::hash_code hash = 0;
};

class Rounds {
public:
  /// The first slots are the matches, and the next the ops to follow.
  Rounds(const Unit &unit, const Step &step, ArrayRef<const SourceOp *> matches,
         ArrayRef<const SourceOp *> follow)
      : step(step), matches(matches),
        bench(unit, llvm::to_vector(
                        llvm::concat<const SourceOp *const>(matches, follow))) {
    llvm::append_range(
        locate, llvm::seq(matches.size(), matches.size() + follow.size()));
  }

  Error run();
  Error writeBack(ArrayRef<Expectation> expectations);

  UnitRewrite result;

private:
  Error runRound();

  const Step &step;
  ArrayRef<const SourceOp *> matches;
  Workbench bench;
  /// The ops to follow, then those of the handles with these names.
  std::vector<Workbench::Slot> locate;
  std::vector<std::string> handles;
};

Error Rounds::runRound() {
  Workbench::Checkpoint start = bench.checkpoint();
  for (auto [slot, match] : llvm::enumerate(matches)) {
    Operation *op = bench.opOf(slot);
    // An earlier match has consumed it, or has made it part of its result.
    if (!op || bench.isResultSince(start, op))
      continue;
    // Its successor may be of another kind.
    if (!step.at.ops.empty() &&
        !llvm::is_contained(step.at.ops, writtenName(op)))
      continue;
    auto applied = bench.apply(*step.action, step.options, slot, step.span);
    if (applied) {
      result.applied.emplace_back(match,
                                  applied->title + ": " + applied->summary);
      result.guarantee.include(applied->guarantee);
      for (auto &[name, returned] : applied->handles) {
        handles.push_back(name);
        locate.push_back(returned);
      }
      continue;
    }
    Expected<std::string> reason = refusalIn(applied.takeError());
    if (!reason)
      return reason.takeError();
    if (result.rounds == 0)
      result.refused.emplace_back(match, *reason);
    if (!step.optional) {
      result.applied.clear();
      break;
    }
  }
  return Error::success();
}

Error Rounds::run() {
  // Whether a match still meets these keys is for the next search to say.
  if (!step.repeat || step.at.nth || step.at.innermost || step.at.within) {
    Error error = runRound();
    ++result.rounds;
    return error;
  }
  // Only the text shows for sure that nothing changes, or that too much does.
  constexpr unsigned kRoundsPerDraft = 20;
  Digest digest(bench.root());
  size_t mostOps = 2 * digest.ops;
  while (result.rounds < kRoundsPerDraft && digest.ops <= mostOps) {
    size_t applied = result.applied.size();
    if (Error error = runRound())
      return error;
    Digest before = std::exchange(digest, Digest(bench.root()));
    if (result.rounds > 0 && before.hash == digest.hash)
      result.applied.resize(applied);
    if (result.applied.size() == applied)
      break;
    ++result.rounds;
  }
  return Error::success();
}

Error Rounds::writeBack(ArrayRef<Expectation> expectations) {
  Expected<WrittenBack> written = bench.writeBack(expectations, locate);
  if (!written) {
    Expected<std::string> reason = refusalIn(written.takeError());
    if (!reason)
      return reason.takeError();
    for (const auto &[match, summary] : std::exchange(result.applied, {}))
      result.refused.emplace_back(match, *reason);
    return Error::success();
  }
  result.edits = std::move(written->edits);
  result.targets = std::move(written->targets);
  ArrayRef<TextRange> ranges = written->ranges;
  for (TextRange range : ranges.drop_back(handles.size()))
    result.followed.push_back(range.empty() ? std::nullopt
                                            : std::optional(range.begin));
  for (auto [name, range] :
       llvm::zip(handles, ranges.take_back(handles.size())))
    if (!range.empty())
      result.handles[name].push_back(range.begin);
  return Error::success();
}

} // namespace

Expected<UnitRewrite> rewriteUnit(const Unit &unit, const Step &step,
                                  ArrayRef<const SourceOp *> matches,
                                  ArrayRef<const SourceOp *> follow,
                                  ArrayRef<Expectation> expectations) {
  Rounds rounds(unit, step, matches, follow);
  if (Error error = rounds.run())
    return error;
  if (!rounds.result.applied.empty())
    if (Error error = rounds.writeBack(expectations))
      return error;
  return std::move(rounds.result);
}

} // namespace mlir::assist
