#include "transforms/checking/Checker.h"
#include "transforms/checking/DumpFindings.h"
#include "transforms/checking/PartCheck.h"
#include "transforms/support/Supervision.h"
#include "transforms/syntax/RunLines.h"
#include "transforms/writeback/Expectations.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"

namespace mlir::assist {

static uint64_t hashOf(StringRef text) { return llvm::xxh3_64bits(text); }

/// Of its text outside its regions.
static uint64_t hashOfHead(const SyntaxNode &node) {
  StringRef text = node.text();
  uint64_t hash = 0;
  size_t done = 0;
  for (const SyntaxRegion &region : node.regions()) {
    hash = llvm::hash_combine(
        hash, hashOf(text.slice(done, region.range.begin - node.range.begin)));
    done = region.innerEnd - node.range.begin;
  }
  return llvm::hash_combine(hash, hashOf(text.substr(done)));
}

template <typename Move> static Finding moved(Finding finding, Move move) {
  auto carry = [&](TextRange &range) {
    size_t begin = move(range.begin);
    range = {begin, begin + range.size()};
  };
  carry(finding.range);
  for (Finding::Note &note : finding.notes)
    carry(note.range);
  return finding;
}

DocumentChecker::Part &DocumentChecker::partWith(uint64_t key) {
  Part *&part = partByKey[key];
  if (part)
    return *part;
  if (unused.empty())
    unused.push_back(&parts.emplace_back());
  part = unused.pop_back_val();
  part->key = key;
  return *part;
}

void DocumentChecker::forgetOldParts() {
  for (Part &part : parts) {
    if (part.round == 0 || part.round == rounds)
      continue;
    partByKey.erase(part.key);
    part = {};
    unused.push_back(&part);
  }
}

class DocumentChecker::Round {
public:
  Round(DocumentChecker &checker, ContextPool &pool, const SourceText &source)
      : checker(checker), pool(pool), source(source),
        tool(projectToolOf(source.text())) {}

  void checkChunk(const SyntaxChunk &chunk);

  std::vector<Finding> found;

private:
  Part &partFor(uint64_t key);
  void refresh(Part &part, const SyntaxNode &node, const Cutout &cutout);
  void addDuplicates(const SyntaxChunk &chunk);

  DocumentChecker &checker;
  ContextPool &pool;
  const SourceText &source;
  std::string tool;
  DenseMap<uint64_t, unsigned> repeats;
};

/// Parts with the same text get keys in turn, since their surroundings differ.
DocumentChecker::Part &DocumentChecker::Round::partFor(uint64_t key) {
  Part *part = &checker.partWith(key);
  if (part->round == checker.rounds)
    part = &checker.partWith(llvm::hash_combine(key, ++repeats[key]));
  part->round = checker.rounds;
  return *part;
}

void DocumentChecker::Round::refresh(Part &part, const SyntaxNode &node,
                                     const Cutout &cutout) {
  constexpr unsigned kMostCrashes = 64;
  uint64_t hash = llvm::hash_combine(hashOf(cutout.text), tool);
  if (std::exchange(part.cutoutHash, hash) == hash)
    return;
  size_t start = cutout.inspection.root.value_or(0);
  auto findings = supervise(
      {.name = "MLIR", .key = hash, .mostFailures = kMostCrashes}, [&] {
        return llvm::Expected<std::vector<Finding>>(
            PartCheck{pool, source, node, cutout, tool}.run());
      });
  if (llvm::Error error = std::move(findings).moveInto(part.findings))
    part.findings = {{tool.empty() ? Finding::Error : Finding::Warning,
                      lexCodeAt(cutout.text, start).range(),
                      toString(std::move(error)) + ", so this " +
                          (node.isFunction ? "function" : "code") +
                          " is not checked"}};
  for (Finding &finding : part.findings)
    finding = moved(std::move(finding), [&](size_t at) { return at - start; });
}

/// No cutout holds two functions of one name.
void DocumentChecker::Round::addDuplicates(const SyntaxChunk &chunk) {
  DenseMap<std::pair<const SyntaxNode *, StringRef>, Token> first;
  chunk.walkOutline([&](const SyntaxNode &op) {
    Token name = op.symbol();
    if (!name || op.isUnknown || !op.results().empty() ||
        !(op.isFunction || op.isModule || op.opName().ends_with("global")))
      return;
    // An unknown op need not be a table.
    if (op.parent->isUnknown ||
        (op.parent->name().kind == Token::String && !op.parent->isModule))
      return;
    auto [earlier, isNew] =
        first.try_emplace({op.parent, name.unquoted()}, name);
    std::string message =
        ("redefinition of symbol named '" + name.unquoted() + "'").str();
    if (!isNew)
      found.push_back(
          {Finding::Error,
           op.name().range(),
           message,
           message,
           {{earlier->second.range(), "see existing symbol definition here"}}});
  });
}

void DocumentChecker::Round::checkChunk(const SyntaxChunk &chunk) {
  DenseSet<const SyntaxNode *> attached = attachedFunctions(source, chunk);
  std::vector<std::pair<const SyntaxNode *, Part *>> functions;
  functions.reserve(chunk.functions.size());
  uint64_t outline = hashOf(tool);
  bool hasRest = !attached.empty();
  chunk.walkOutline([&](const SyntaxNode &node) {
    uint64_t hash = 0;
    if (attached.contains(&node)) {
      hash = hashOf(node.text());
    } else if (node.isFunction) {
      Part &part = partFor(hashOf(node.text()));
      if (!part.headHash)
        part.headHash =
            isNeededWhole(node) ? hashOf(node.text()) : hashOfHead(node);
      hash = part.headHash;
      functions.emplace_back(&node, &part);
    } else if (node.parent) {
      hasRest = true;
      // The number of its ops tells where it ends.
      hash = hashOfHead(node);
      for (const SyntaxRegion &region : node.regions())
        hash = llvm::hash_combine(hash, region.children.size());
    }
    outline = llvm::hash_combine(outline, hash);
  });

  for (auto [function, part] : functions) {
    if (std::exchange(part->outlineHash, outline) != outline)
      refresh(*part, *function, Cutout::ofFunction(source, *function));
    for (const Finding &finding : part->findings)
      found.push_back(moved(
          finding, [&](size_t at) { return function->range.begin + at; }));
  }

  Part &rest = partFor(0);
  bool hasChanged = std::exchange(rest.outlineHash, outline) != outline;
  if (hasChanged || rest.hasDuplicates) {
    size_t before = found.size();
    addDuplicates(chunk);
    rest.hasDuplicates = found.size() > before;
  }
  if (!hasRest || (!hasChanged && rest.findings.empty()))
    return;
  Cutout cutout = Cutout::ofRest(source, chunk, attached);
  refresh(rest, chunk, cutout);
  for (const Finding &finding : rest.findings)
    found.push_back(
        moved(finding, [&](size_t at) { return cutout.toDocument(at); }));
}

static void dropExpected(StringRef text, std::vector<Finding> &findings) {
  std::multimap<size_t, Expectation> byLine;
  for (const Expectation &expectation : expectationsIn(text))
    if (expectation.target)
      byLine.emplace(lineStart(text, *expectation.target), expectation);
  llvm::erase_if(findings, [&](const Finding &finding) {
    return !byLine.empty() && !finding.mlirMessage.empty() &&
           llvm::any_of(
               llvm::make_range(
                   byLine.equal_range(lineStart(text, finding.range.begin))),
               [&](const auto &entry) {
                 return entry.second.expectsError(text, finding.mlirMessage);
               });
  });
}

std::vector<Finding> DocumentChecker::check(ContextPool &pool,
                                            const SourceText &source) {
  ++rounds;
  Round round(*this, pool, source);
  std::vector<DumpSection> dump = dumpSectionsOf(source.tree());
  if (dump.empty() || source.text().size() <= kLargestCheckedDump)
    for (const SyntaxChunk &chunk : source.tree().chunks())
      round.checkChunk(chunk);
  keepWhatIsWrongInDump(dump, round.found);
  forgetOldParts();

  std::vector<Finding> found = std::move(round.found);
  std::ranges::sort(found, {}, [](const Finding &it) {
    return std::tie(it.severity, it.range.begin, it.message);
  });
  llvm::StringSet<> unknown;
  // Two parts may find that one symbol is defined twice.
  found.erase(std::ranges::unique(found, {},
                                  [](const Finding &it) {
                                    return std::pair(it.range.begin,
                                                     StringRef(it.message));
                                  })
                  .begin(),
              found.end());
  llvm::erase_if(found, [&](const Finding &it) {
    return !it.unknownName.empty() && !unknown.insert(it.unknownName).second;
  });
  if (llvm::any_of(found, [](auto &it) { return !it.mlirMessage.empty(); }))
    dropExpected(source.text(), found);
  return found;
}

} // namespace mlir::assist
