#include "transforms/checking/Inspector.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Verifier.h"
#include "transforms/checking/Cutout.h"
#include "transforms/legality/TripCount.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/support/Failure.h"
#include "transforms/support/Supervision.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace mlir::assist {

class Inspector::Parsed {
public:
  Parsed(ContextPool &pool, Cutout part);

  /// These take offsets in the document.
  SmallVector<Type> typesAt(size_t definition) const {
    return types.lookup(cutout.fromDocument(definition));
  }
  Operation *opOf(const SyntaxNode &op) const {
    return ops.lookup(cutout.fromDocument(op.name().begin));
  }

  Cutout cutout;

private:
  void index(const AsmParserState &state);

  ParseInput input;
  DenseMap<size_t, SmallVector<Type>> types;
  DenseMap<size_t, Operation *> ops;
};

Inspector::Parsed::Parsed(ContextPool &pool, Cutout part)
    : cutout(std::move(part)), input(cutout.text, {}) {
  // A struct of this name may have had other members.
  if (ContextPool::needsNewContext(cutout.text))
    pool.renew(ContextPool::Diagnosing);
  cutout.inspection.guesses = true;
  // The diagnostic says why MLIR fails on it.
  llvm::consumeError(
      supervise({"MLIR", llvm::xxh3_64bits(cutout.text)}, [&]() -> llvm::Error {
        AsmParserState state;
        if (!input.inspect(pool, cutout.inspection, state))
          index(state);
        return llvm::Error::success();
      }));
}

void Inspector::Parsed::index(const AsmParserState &state) {
  for (const AsmParserState::OperationDefinition &op : state.getOpDefs()) {
    ops[input.offsetOf(op.loc.Start)] = op.op;
    size_t end = op.op->getNumResults();
    for (const auto &group : llvm::reverse(op.resultGroups)) {
      types[input.offsetOf(group.definition.loc.Start)] =
          llvm::to_vector(op.op->getResults()
                              .slice(group.startIndex, end - group.startIndex)
                              .getTypes());
      end = group.startIndex;
    }
  }
  for (const AsmParserState::BlockDefinition &block : state.getBlockDefs())
    for (auto [name, argument] :
         llvm::zip(block.arguments, block.block->getArguments()))
      if (name.loc.isValid())
        types[input.offsetOf(name.loc.Start)] = {argument.getType()};
}

Inspector::Inspector(ContextPool &pool) : pool(pool) {}
Inspector::~Inspector() = default;

const Inspector::Parsed &Inspector::parse(const SourceText &source,
                                          size_t offset) {
  SyntaxTree::Place place = source.tree().placeAt(offset);
  DenseSet<const SyntaxNode *> attached =
      attachedFunctions(source, *place.chunk);
  return parse(place.function && place.range().contains(offset) &&
                       !attached.contains(place.function)
                   ? Cutout::ofFunction(source, *place.function)
                   : Cutout::ofRest(source, *place.chunk, attached));
}

const Inspector::Parsed &Inspector::parse(Cutout cutout) {
  if (last && last->cutout.text == cutout.text) {
    last->cutout.map = std::move(cutout.map);
  } else {
    last.reset();
    last = std::make_unique<Parsed>(pool, std::move(cutout));
  }
  return *last;
}

/// Empty if it would show a stand-in.
static std::string forUser(std::string printed) {
  printed = unwrapSpaces(std::move(printed));
  return StringRef(printed).contains(kStandInMark) ? "" : printed;
}

static std::string spell(ArrayRef<Type> types) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::interleaveComma(types, stream);
  return forUser(std::move(text));
}

Inspector::TypeLookup Inspector::typesAround(const SourceText &source,
                                             size_t offset) {
  return [&parsed = parse(source, offset)](size_t definition) {
    SmallVector<std::string> types;
    for (Type type : parsed.typesAt(definition))
      types.push_back(spell(type));
    if (llvm::is_contained(types, ""))
      types.clear();
    return types;
  };
}

static std::string genericForm(Operation *op) {
  if (!op || isOpaque(op))
    return "";
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, OpPrintingFlags()
                        .printGenericOpForm()
                        .elideLargeElementsAttrs()
                        .skipRegions()
                        .useLocalScope());
  return forUser(std::move(text));
}

std::optional<Description> Inspector::describe(const SourceText &source,
                                               size_t offset) {
  auto typeOf = [&](size_t definition, std::optional<unsigned> number) {
    SmallVector<Type> types = parse(source, definition).typesAt(definition);
    if (!number)
      return spell(types);
    return *number < types.size() ? spell(types[*number]) : "";
  };
  auto genericFormOf = [&](const SyntaxNode &op) {
    // That of a module would cost a parse, and shows nothing new.
    return op.isUnknown || op.isModule || op.name().kind == Token::String
               ? ""
               : genericForm(parse(source, op.range.begin).opOf(op));
  };
  return describeAt(source, offset, {typeOf, genericFormOf});
}

/// Whether `op` has `type` in its head, itself or by an alias, and not merely
/// as a part of another type.
static bool shows(const SourceText &source, const SyntaxNode &op,
                  StringRef type) {
  std::string wanted = type.str();
  llvm::erase(wanted, ' ');
  std::string head;
  const SyntaxChunk &chunk = *source.tree().placeAt(op.range.begin).chunk;
  std::vector<size_t> starts;
  Brackets open;
  for (Token token : op.head()) {
    // An alias within a type is expanded when MLIR prints that.
    if (open.inAngles() && chunk.aliasNamed(token.text) &&
        StringRef(head).substr(starts.back()).take_front(8) ==
            StringRef(wanted).take_front(8))
      return true;
    if (!open.inAngles())
      starts.push_back(head.size());
    open.take(source.text(), token);
    const SyntaxNode *alias = chunk.aliasNamed(token.text);
    llvm::copy_if(alias ? alias->aliasValue().in(source.text()) : token.text,
                  std::back_inserter(head), [](char c) { return c != ' '; });
  }
  return llvm::any_of(starts, [&](size_t start) {
    return StringRef(head).substr(start).starts_with(wanted);
  });
}

static std::string tripCountOf(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop || captureError(op->getContext(), [&] {
        return verify(op, /*verifyRecursively=*/false);
      }))
    return "";
  if (isCountedLoop(op)) {
    std::optional<uint64_t> count = staticTripCount(op);
    return count ? counted(*count, "iteration") : "";
  }
  auto lower = loop.getLoopLowerBounds(), upper = loop.getLoopUpperBounds(),
       steps = loop.getLoopSteps();
  if (!lower || !upper || !steps)
    return "";
  SmallVector<std::string> counts;
  for (auto [from, to, by] : llvm::zip(*lower, *upper, *steps)) {
    auto first = getConstantIntValue(from), end = getConstantIntValue(to),
         step = getConstantIntValue(by);
    bool isKnown = first && end && step > 0;
    counts.push_back(!isKnown ? "?"
                     : *end <= *first
                         ? "0"
                         : std::to_string(llvm::divideCeil(
                               uint64_t(*end) - uint64_t(*first), *step)));
  }
  if (llvm::all_of(counts, [](StringRef count) { return count == "?"; }))
    return "";
  return llvm::join(counts, " × ") + " iterations";
}

std::vector<InlayHint> Inspector::hintsIn(const SourceText &source,
                                          TextRange range) {
  std::vector<InlayHint> hints;
  auto overlaps = [&](const SyntaxNode &node) {
    return node.range.begin <= range.end && range.begin <= node.range.end;
  };
  auto addFor = [&](const Parsed &parsed, const SyntaxNode &node) {
    Operation *op = node.kind == SyntaxNode::Op && overlaps(node)
                        ? parsed.opOf(node)
                        : nullptr;
    if (!op)
      return;
    for (const SyntaxNode::Result &group : node.results()) {
      SmallVector<Type> types = parsed.typesAt(group.name.begin);
      std::string label = spell(types);
      if (label.empty() || llvm::all_of(types, [&](Type type) {
            return shows(source, node, spell(type));
          }))
        continue;
      Token last = group.name;
      if (Token colon = lexCodeAt(source.text(), last.end()); colon.is(":"))
        last = lexCodeAt(source.text(), colon.end());
      hints.push_back({last.end(), ": " + label, true});
    }
    if (std::string count = node.regions().empty() ? "" : tripCountOf(op);
        !count.empty())
      hints.push_back({node.regions()[0].range.begin + 1, count, false});
  };
  for (const SyntaxChunk &chunk : source.tree().chunks()) {
    if (!overlaps(chunk))
      continue;
    if (chunk.hasLooseCode) {
      const Parsed &rest = parse(
          Cutout::ofRest(source, chunk, attachedFunctions(source, chunk)));
      chunk.walkOutline([&](const SyntaxNode &node) {
        if (!node.isFunction)
          addFor(rest, node);
      });
    }
    for (const SyntaxNode *function : chunk.functions) {
      if (!overlaps(*function))
        continue;
      const Parsed &parsed = parse(source, function->range.begin);
      function->walk([&](const SyntaxNode &node) { addFor(parsed, node); });
    }
  }
  llvm::erase_if(hints, [&](const InlayHint &hint) {
    return hint.offset < range.begin || hint.offset > range.end;
  });
  std::ranges::sort(hints, {}, &InlayHint::offset);
  return hints;
}

} // namespace mlir::assist
