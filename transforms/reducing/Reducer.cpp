#include "transforms/reducing/Reducer.h"
#include "transforms/editing/Format.h"
#include "transforms/reducing/Cuts.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/Support/xxhash.h"
#include <unordered_set>

namespace mlir::assist {
namespace {

using FindCuts = function_ref<std::vector<Cut>(const Specimen &)>;

class Reducer {
public:
  Reducer(StringRef text, const KnowsDialect &knows, ReductionTest passes)
      : knows(knows), passes(passes),
        specimen(std::make_unique<Specimen>(knows, text.str())) {}

  llvm::Expected<std::string> run();

private:
  size_t size() const { return specimen->source.text().size(); }
  bool accept(std::string text, StringRef stage);
  bool tryCuts(ArrayRef<Cut> cuts, StringRef stage);
  void shrink(StringRef stage, FindCuts find);
  void shrinkEachLevel(StringRef stage,
                       std::vector<Cut> (*find)(const Specimen &, unsigned));
  void round();

  const KnowsDialect &knows;
  ReductionTest passes;
  std::unique_ptr<Specimen> specimen;
  /// Most tests need a text that parses, so names stay defined at first.
  bool keepsNamesDefined = true;
  std::unordered_set<uint64_t> tested;
  std::optional<Failure> failure;
};

bool Reducer::accept(std::string text, StringRef stage) {
  if (failure || text == specimen->source.text() ||
      !tested.insert(llvm::xxh3_64bits(text)).second)
    return false;
  llvm::Expected<bool> verdict = passes(text, stage);
  if (!verdict)
    failure.emplace(Failure::take(verdict.takeError()));
  if (failure || !*verdict)
    return false;
  specimen = std::make_unique<Specimen>(knows, std::move(text));
  return true;
}

bool Reducer::tryCuts(ArrayRef<Cut> cuts, StringRef stage) {
  std::optional<std::string> text = specimen->without(cuts, keepsNamesDefined);
  // That each step makes the text shorter is why the reduction ends.
  return text && text->size() < size() && accept(std::move(*text), stage);
}

/// Tries all cuts at once, then each half, and so on. It goes backwards, so
/// that users go before their producers, and the untried cuts keep their place.
void Reducer::shrink(StringRef stage, FindCuts find) {
  std::vector<Cut> cuts = find(*specimen);
  for (size_t count = cuts.size(); count > 0 && !failure;
       count = count == 1 ? 0 : (std::min(count, cuts.size()) + 1) / 2) {
    for (size_t end = cuts.size(); end > 0 && !failure;) {
      size_t begin = end - std::min(count, end);
      if (tryCuts(ArrayRef(cuts).slice(begin, end - begin), stage))
        cuts = find(*specimen);
      end = std::min(begin, cuts.size());
    }
  }
}

void Reducer::shrinkEachLevel(StringRef stage,
                              std::vector<Cut> (*find)(const Specimen &,
                                                       unsigned)) {
  for (unsigned level = 0; level < specimen->levels.size(); ++level)
    shrink(stage,
           [&](const Specimen &current) { return find(current, level); });
}

void Reducer::round() {
  shrink("chunks", chunkCuts);
  shrink("comments", commentCuts);
  shrink("functions", definitionCuts);
  shrink("results", returnCuts);
  shrinkEachLevel("ops", opCuts);
  shrink("functions", definitionCuts);
  shrink("arguments", argumentCuts);
  shrinkEachLevel("regions", unwrappingCuts);
  shrink("ops", bypassCuts);
  shrink("operands", operandCuts);
  shrink("attributes", attributeCuts);
}

llvm::Expected<std::string> Reducer::run() {
  accept("", "everything");
  for (size_t before = 0; before != size();) {
    before = size();
    round();
    if (before != size())
      continue;
    keepsNamesDefined = false;
    shrinkEachLevel("ops", nodeCuts);
    keepsNamesDefined = true;
  }
  accept(formatted(specimen->source), "indentation");
  if (failure)
    return llvm::make_error<Failure>(failure->kind, failure->reason);
  return specimen->source.text().str();
}

} // namespace

llvm::Expected<std::string> reduce(StringRef text, const KnowsDialect &knows,
                                   ReductionTest passes) {
  if (findTooDeepBracket(text))
    return refuse("brackets nest more than {0} deep", kMaxBracketDepth);
  return Reducer(text, knows, passes).run();
}

} // namespace mlir::assist
