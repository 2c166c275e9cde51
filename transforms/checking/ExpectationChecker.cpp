#include "transforms/checking/ExpectationChecker.h"
#include "transforms/editing/TestLines.h"
#include "transforms/support/Supervision.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace mlir::assist {
namespace {

/// Where the diagnostic is to come, as far as it has a place.
size_t placeOf(const Expectation &it) {
  return it.target.value_or(it.comment.begin);
}

TextRange wholeOf(const Expectation &it) {
  return {it.tag.begin, it.message.end + 2};
}

/// What the tool reads as one input.
TextRange chunkAt(const SourceText &source, size_t offset,
                  const std::optional<VerifyingRun> &run) {
  if (!run || run->splits)
    return source.tree().placeAt(offset).chunk->range;
  return {source.tree().chunks().front().range.begin, source.text().size()};
}

bool holds(TextRange chunk, size_t offset) {
  return chunk.begin <= offset && offset <= chunk.end;
}

Emission asEmission(const Finding &finding) {
  return {"error", finding.range.begin, finding.mlirMessage};
}

/// Whether it is plain that --verify-diagnostics is never given.
bool verifiesNothing(const TestLines &tests) {
  return tests.showsAllRuns() &&
         llvm::none_of(tests.commands(), [](const RunCommand &command) {
           return llvm::any_of(command.words, [](StringRef word) {
             return (word.contains("verify") && word.contains("diag")) ||
                    word.ltrim('-') == "verify";
           });
         });
}

/// Whether a pass may yet give what it expects.
bool mayBeMetLater(const Verdict &verdict, const Verdict::Unmet &unmet,
                   const VerifyingRun &run) {
  if (unmet.nearest || unmet.isDuplicate)
    return false;
  // Any chunk may give a diagnostic that has no location.
  return unmet.expectation->designator.in(verdict.text) == "@unknown" ||
         (run.hasPasses && (!verdict.hasError() || verdict.unexpectedError()));
}

TextRange rangeOf(StringRef text, const Emission &emission) {
  Token token = lexAt(text, *emission.offset);
  return token.begin == *emission.offset && token.kind != Token::Comment
             ? token.range()
             : TextRange{*emission.offset, *emission.offset};
}

Finding describe(const SourceText &source, const Verdict &verdict,
                 const Verdict::Unmet &unmet) {
  StringRef text = source.text();
  const Expectation &it = *unmet.expectation;
  Finding finding{Finding::Error, wholeOf(it),
                  llvm::formatv("expected {0} \"{1}\" was not produced",
                                it.severity(text), it.message.in(text))};
  const Emission *other = unmet.nearest;
  if (other)
    finding.message += llvm::formatv(
        "; line {0} has the {1} \"{2}\"", source.tree().lineAt(*other->offset),
        other->severity, StringRef(other->message).split('\n').first);
  else if (unmet.isDuplicate)
    finding.message += "; an earlier expectation takes it";
  else if ((other = verdict.unexpectedError()) && other->offset)
    finding.notes.push_back(
        {rangeOf(text, *other), "MLIR may have stopped at this error first"});
  return finding;
}

/// `own` are the findings of the chunk's code, each function checked alone.
void reconcile(const SourceText &source, const Verdict &verdict,
               const VerifyingRun &run, std::vector<Finding> &own) {
  StringRef text = source.text();
  // The test passes, as far as its errors go.
  bool acceptsErrors =
      verdict.hasError() && (run.isLenient || !verdict.unexpectedError());
  if (acceptsErrors)
    llvm::erase_if(own, [](auto &it) { return it.severity == Finding::Error; });
  for (const Emission *it : verdict.unexpected) {
    const Emission &parent = verdict.parentOf(*it);
    if (run.isLenient || !it->offset ||
        (&parent != it && llvm::is_contained(verdict.unexpected, &parent)))
      continue;
    bool isError = it->severity == "error";
    if (isError && llvm::any_of(own, [&](const Finding &finding) {
          return finding.severity == Finding::Error &&
                 lineStart(text, finding.range.begin) ==
                     lineStart(text, *it->offset);
        }))
      continue;
    own.push_back(
        {Finding::Error, rangeOf(text, *it),
         isError ? it->message
                 : ("unexpected " + it->severity + ": " + it->message).str(),
         it->message});
  }
  for (const Verdict::Unmet &unmet : verdict.unmet)
    if (!mayBeMetLater(verdict, unmet, run))
      own.push_back(describe(source, verdict, unmet));
}

} // namespace

std::vector<Expectation> aimedExpectations(const SourceText &source) {
  std::vector<Expectation> all = source.tests().expectations();
  if (!all.empty())
    findTargets(source.text(), source.tree().lines(), all);
  return all;
}

std::optional<std::vector<Emission>>
ExpectationChecker::emissionsOf(ContextPool &pool, StringRef text,
                                TextRange chunk, const VerifyingRun &run) {
  if (chunk.size() > kLargestReplay)
    return std::nullopt;
  uint64_t key =
      llvm::hash_combine(llvm::xxh3_64bits(chunk.in(text)), run.splits,
                         run.allowsUnregistered, run.addsModule);
  auto [entry, isNew] = replays.try_emplace(key);
  Replayed &replayed = entry->second;
  replayed.round = rounds;
  // The check of the function tells of a crash.
  if (isNew)
    llvm::consumeError(
        supervise({.name = "mlir-opt's parser", .key = key}, [&] {
          replayed.emissions = replay(pool, chunk.in(text), run);
          return llvm::Error(llvm::Error::success());
        }));
  std::optional<std::vector<Emission>> emissions = replayed.emissions;
  if (emissions)
    for (Emission &emission : *emissions)
      if (emission.offset)
        *emission.offset += chunk.begin;
  return emissions;
}

void ExpectationChecker::check(ContextPool &pool, const SourceText &source,
                               std::vector<Finding> &findings) {
  ++rounds;
  StringRef text = source.text();
  std::vector<Expectation> all = aimedExpectations(source);
  if (all.empty())
    return replays.clear();
  std::optional<VerifyingRun> run = verifyingRunOf(source);
  std::vector<Finding> result;
  if (verifiesNothing(source.tests()))
    result.push_back({Finding::Warning, wholeOf(all.front()),
                      "no RUN line has --verify-diagnostics, so the "
                      "expectations of this file are not checked"});

  // Both are taken chunk by chunk. The order of those that have one target
  // decides which is met.
  std::ranges::sort(all, {}, [](const Expectation &it) {
    return std::pair(placeOf(it), it.comment.begin);
  });
  std::ranges::sort(findings, {},
                    [](const Finding &it) { return it.range.begin; });
  auto next = findings.begin();
  for (ArrayRef<Expectation> rest = all; !rest.empty();) {
    TextRange chunk = chunkAt(source, placeOf(rest.front()), run);
    ArrayRef<Expectation> expectations = rest.take_while(
        [&](const Expectation &it) { return placeOf(it) <= chunk.end; });
    rest = rest.drop_front(expectations.size());
    std::vector<Finding> own;
    for (; next != findings.end() && next->range.begin <= chunk.end; ++next) {
      size_t line = lineStart(text, next->range.begin);
      auto isExpected = [&] {
        Emission emission = asEmission(*next);
        for (const auto *it =
                 std::ranges::lower_bound(expectations, line, {}, placeOf);
             it != expectations.end() && lineStart(text, placeOf(*it)) == line;
             ++it)
          if (isMetBy(text, *it, emission))
            return true;
        return false;
      };
      if (next->range.begin < chunk.begin)
        result.push_back(std::move(*next));
      else if (next->mlirMessage.empty() || !isExpected())
        own.push_back(std::move(*next));
    }
    if (run && chunk.size() > kLargestReplay && !run->hasPasses)
      own.push_back({Finding::Hint, wholeOf(expectations.front()),
                     llvm::formatv("this chunk is larger than {0} KiB, so a "
                                   "stale expectation in it is not found",
                                   kLargestReplay >> 10)});
    if (auto emissions =
            run ? emissionsOf(pool, text, chunk, *run) : std::nullopt)
      reconcile(source, Verdict(text, expectations, std::move(*emissions)),
                *run, own);
    llvm::move(own, std::back_inserter(result));
  }
  std::move(next, findings.end(), std::back_inserter(result));
  findings = std::move(result);

  for (auto it = replays.begin(); it != replays.end(); ++it)
    if (it->second.round != rounds)
      replays.erase(it);
}

std::vector<Fix> ExpectationChecker::fixesAt(ContextPool &pool,
                                             const SourceText &source,
                                             ArrayRef<Finding> findings,
                                             size_t offset) {
  StringRef text = source.text();
  std::vector<Expectation> expectations = aimedExpectations(source);
  auto picked = llvm::find_if(expectations, [&](const Expectation &it) {
    return it.tag.begin == offset;
  });
  bool isOnExpectation = picked != expectations.end();
  std::optional<VerifyingRun> run = verifyingRunOf(source);
  TextRange chunk =
      chunkAt(source, isOnExpectation ? placeOf(*picked) : offset, run);
  llvm::erase_if(expectations, [&](const Expectation &it) {
    return chunkAt(source, placeOf(it), run) != chunk;
  });

  std::optional<std::vector<Emission>> emissions;
  if (run)
    emissions = emissionsOf(pool, text, chunk, *run);
  bool isReplayed = emissions.has_value();
  if (!isReplayed) {
    emissions.emplace();
    for (const Finding &finding : findings)
      if (finding.severity == Finding::Error && !finding.mlirMessage.empty() &&
          holds(chunk, finding.range.begin))
        emissions->push_back(asEmission(finding));
  }
  Verdict verdict(text, expectations, std::move(*emissions));
  const LineIndex &lines = source.tree().lines();

  std::vector<Fix> fixes;
  for (const Verdict::Unmet &unmet : verdict.unmet)
    // What another error hides may still be wanted.
    if (isReplayed && unmet.expectation->tag.begin == offset &&
        !mayBeMetLater(verdict, unmet, *run) &&
        (unmet.nearest || unmet.isDuplicate || !verdict.unexpectedError()))
      fixes.push_back(verdict.mend(unmet, lines));
  for (const Emission *it : verdict.unexpected) {
    if (isOnExpectation || !it->offset ||
        lines.lineAt(*it->offset) != lines.lineAt(offset))
      continue;
    const Emission &parent = verdict.parentOf(*it);
    if (&parent != it && llvm::is_contained(verdict.unexpected, &parent))
      continue;
    auto unmet = std::ranges::find(verdict.unmet, it, &Verdict::Unmet::nearest);
    fixes.push_back(unmet == verdict.unmet.end() ? verdict.expect(*it)
                                                 : verdict.mend(*unmet, lines));
  }
  return fixes;
}

} // namespace mlir::assist
