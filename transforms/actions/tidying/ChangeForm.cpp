// Write one op in generic or in custom form.
//
//   %sum = arith.addi %a, %b : i32
// becomes
//   %sum = "arith.addi"(%a, %b) <{overflowFlags = ...}> : (i32, i32) -> i32
//
// The op's head is printed anew. The text of its regions stays, but for what
// the two forms spell differently: the entry block's header, an implied
// terminator, and the dialect that an op's name may leave out.

#include "mlir/IR/OpImplementation.h"
#include "transforms/actions/Action.h"
#include "transforms/actions/tidying/Stems.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/OwnText.h"
#include "transforms/syntax/Brackets.h"
#include "transforms/writeback/OpPrinter.h"
#include "transforms/writeback/Spelling.h"
#include "transforms/writeback/TextMerge.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {
namespace {

/// Its offsets are in the unit's text.
class FormChange {
public:
  FormChange(const Unit &unit, const SourceOp &op, bool toGeneric)
      : unit(unit), text(unit.text()), op(op), toGeneric(toGeneric),
        parts(op.op->getContext()), spelling(unit) {}

  llvm::Expected<std::vector<TextEdit>> run();

private:
  bool isGeneric(const SourceOp &it) const { return text[it.nameBegin] == '"'; }
  std::string lineAt(StringRef indent) const {
    return (unit.lineBreak() + indent).str();
  }
  std::string valueName(Value value);
  std::string blockLabel(Block *block);
  PrintedOp print(Operation *it, bool generic, StringRef indent);
  std::string printHeader(Block &block);
  std::string printWhole(Operation *it, StringRef indent);
  std::string printRegion(const Hole &hole, StringRef indent);
  std::string withArgumentLocations(StringRef printed) const;

  const SourceRegion *keptRegion(const Hole &hole) const;
  void replace(TextRange range, std::string replacement);
  void removeLine(const Trivia &trivia, TextRange code);
  void adaptHeader(const SourceRegion &region, const Hole &hole);
  void adaptTerminator(const SourceRegion &region, const Hole &hole);
  void qualifyNames(const SourceRegion &region);
  llvm::Error finish();

  const Unit &unit;
  StringRef text;
  const SourceOp &op;
  bool toGeneric;
  PartPrinter parts;
  Spelling spelling;
  MapStyle maps;
  DenseMap<Value, std::string> newNames;
  llvm::StringSet<> takenNames;
  llvm::StringMap<StringRef> argumentLocations;
  /// They are made in order.
  std::vector<TextEdit> edits;
};

std::string FormChange::valueName(Value value) {
  if (ValueName name = nameOf(value))
    return name.str();
  std::string &name = newNames[value];
  if (name.empty()) {
    std::string stem = isLoopCounter(value) ? "i" : stemOf(value);
    name = stem = stem.empty() ? "value" : stem;
    for (unsigned suffix = 1;
         !unit.definersOf(name).empty() || !takenNames.insert(name).second;)
      name = stem + "_" + std::to_string(suffix++);
  }
  return "%" + name;
}

std::string FormChange::blockLabel(Block *block) {
  const SourceOp *owner = originOf(block->getParentOp());
  if (!owner)
    return "^bb0";
  ArrayRef<SourceBlock> blocks =
      owner->regions[block->getParent()->getRegionNumber()].blocks;
  for (const SourceBlock &written : blocks)
    if (written.block == block && !written.label.empty())
      return written.label.str();
  std::string label = "^bb0";
  while (llvm::any_of(blocks, [&](auto &it) { return it.label == label; }))
    label += "_";
  return label;
}

PrintedOp FormChange::print(Operation *it, bool generic, StringRef indent) {
  std::string label;
  PrintedOp printed = printOp(
      it, {parts, [&](Value value) { return valueName(value); },
           [&](Block *block) -> StringRef { return label = blockLabel(block); },
           generic, lineAt(indent)});
  printed.text = spelling.respell(printed.text, maps);
  // Only a parent in custom form lets the name leave out its dialect.
  const SourceOp *parent = it == op.op ? op.parent : nullptr;
  if (Token name = lexAt(printed.text, 0); name.kind == Token::Word &&
                                           !isa<ModuleOp>(it) &&
                                           (!parent || isGeneric(*parent)))
    printed.text.replace(0, name.end(), it->getName().getStringRef());
  return printed;
}

std::string FormChange::withArgumentLocations(StringRef printed) const {
  std::vector<TextEdit> insertions;
  forEachTokenIn(printed, {0, printed.size()}, [&](Token token) {
    if (StringRef location = argumentLocations.lookup(token.text);
        !location.empty())
      if (std::optional<size_t> end = argumentAfter(printed, token).end)
        insertions.push_back({{*end, *end}, " " + location.str()});
  });
  return applyEdits(printed, insertions);
}

std::string FormChange::printHeader(Block &block) {
  std::string label = blockLabel(&block);
  return withArgumentLocations(spelling.respell(printBlockHeader(
      &block, {parts, [&](Value value) { return valueName(value); },
               [&](Block *) -> StringRef { return label; }})));
}

std::string FormChange::printWhole(Operation *it, StringRef indent) {
  std::string whole = llvm::join(
      llvm::map_range(it->getResults(), [&](Value v) { return valueName(v); }),
      ", ");
  if (!whole.empty())
    whole += " = ";
  PrintedOp printed = print(it, /*generic=*/false, indent);
  for (const auto &[number, hole] : printed.holes) {
    std::string mark = holeText(number);
    printed.text.replace(printed.text.find(mark), mark.size(),
                         printRegion(hole, indent));
  }
  return whole + printed.text;
}

std::string FormChange::printRegion(const Hole &hole, StringRef indent) {
  std::string inner = (indent + unit.indentUnit()).str(), printed = "{";
  for (Block &block : *hole.region) {
    if (!block.isEntryBlock() || (hole.emptyBlock && block.empty()) ||
        (hole.entryArguments && block.getNumArguments() > 0))
      printed += lineAt(indent) + printHeader(block);
    for (Operation &it : block)
      if (hole.terminators || !it.hasTrait<OpTrait::IsTerminator>())
        printed += lineAt(inner) + printWhole(&it, inner);
  }
  return printed + lineAt(indent) + "}";
}

/// Null if the region has no text that can stay.
const SourceRegion *FormChange::keptRegion(const Hole &hole) const {
  if (hole.region->getParentOp() != op.op)
    return nullptr;
  const SourceRegion &region = op.regions[hole.region->getRegionNumber()];
  // The op in a vector.mask needs no names for its results.
  auto lacksName = [](const SourceOp *it) {
    return !it->op->use_empty() && !it->results.front();
  };
  return region.written && llvm::none_of(region.blocks.front().ops, lacksName)
             ? &region
             : nullptr;
}

void FormChange::replace(TextRange range, std::string replacement) {
  if (range.in(text) != replacement)
    edits.push_back({range, std::move(replacement)});
}

void FormChange::removeLine(const Trivia &trivia, TextRange code) {
  StringRef trail = trivia.trail.in(text);
  if (trail.contains("//"))
    return replace({code.begin, trivia.trail.end - trail.ltrim().size()}, "");
  replace({trivia.lead.begin + trivia.lead.in(text).rtrim().size(),
           trivia.trail.end},
          "");
}

void FormChange::adaptHeader(const SourceRegion &region, const Hole &hole) {
  const SourceBlock &entry = region.blocks.front();
  bool hasArguments = entry.block->getNumArguments() > 0;
  size_t at = region.opening.end;
  if (!entry.header.empty()) {
    if (hasArguments && !hole.entryArguments)
      removeLine(entry, entry.header);
  } else if ((hasArguments && hole.entryArguments) ||
             (hole.emptyBlock && entry.block->empty())) {
    replace({at, at}, lineAt(op.indent) + printHeader(*entry.block));
  }
}

void FormChange::adaptTerminator(const SourceRegion &region, const Hole &hole) {
  const SourceBlock &block = region.blocks.back();
  if (block.block->empty())
    return;
  Operation *last = &block.block->back();
  const SourceOp *written = block.ops.empty() ? nullptr : block.ops.back();
  if (written && written->op == last) {
    if (!hole.terminators && last->hasTrait<OpTrait::IsTerminator>() &&
        last->getNumOperands() == 0 && last->getNumRegions() == 0 &&
        last->getAttrs().empty() &&
        written->range.in(text).contains(writtenName(last)) &&
        written->trail.empty() &&
        trailingLocation(written->range.in(text)).empty())
      removeLine(*written, written->range);
    return;
  }
  if (!hole.terminators)
    return;
  std::string indent = written && written->indent != op.indent
                           ? written->indent.str()
                           : (op.indent + unit.indentUnit()).str();
  StringRef closing = region.closing.in(text);
  size_t at = region.closing.begin + closing.rtrim().size();
  replace({at, region.closing.end},
          lineAt(indent) + printWhole(last, indent) + lineAt(op.indent));
}

void FormChange::qualifyNames(const SourceRegion &region) {
  StringRef implied;
  if (auto withDefault = dyn_cast<OpAsmOpInterface>(op.op);
      withDefault && (!toGeneric || isa<ModuleOp>(op.op)))
    implied = withDefault.getDefaultDialect();
  for (const SourceBlock &block : region.blocks)
    for (const SourceOp *inner : block.ops) {
      StringRef dialect = writtenName(inner->op).split('.').first;
      // A generic op passes on the default of the op around it.
      if (isGeneric(*inner))
        for (const SourceRegion &nested : inner->regions)
          qualifyNames(nested);
      else if (Token name = lexAt(text, inner->nameBegin);
               !name.is(writtenName(inner->op)) && dialect != implied)
        replace({name.begin, name.begin}, dialect.str() + ".");
    }
}

/// Saves the comments of the replaced text, and checks what else it held.
llvm::Error FormChange::finish() {
  std::string comments;
  // A piece may start with the location that trails a region.
  auto countLocations = [](StringRef piece) {
    return std::ssize(trailingLocationsIn("} " + piece.str()));
  };
  ptrdiff_t lostLocations = 0;
  for (const TextEdit &edit : edits) {
    StringRef old = edit.range.in(text);
    for (StringRef comment : commentsIn(old))
      comments += comment.str() + lineAt(op.indent);
    lostLocations += countLocations(old) - countLocations(edit.text);
    if (StringRef(edit.text).contains(kStandInMark))
      return refuse("{0} has a huge constant, a distinct attribute or "
                    "something of an unknown dialect, which cannot be printed",
                    describe(op.op));
  }
  if (lostLocations > 0)
    return refuse("that form of {0} has no place for a loc(...) in it",
                  writtenName(op.op));
  if (!comments.empty())
    edits.insert(edits.begin(), {{op.range.begin, op.range.begin}, comments});
  for (TextEdit &edit : edits)
    edit.range = {unit.offset() + edit.range.begin,
                  unit.offset() + edit.range.end};
  return llvm::Error::success();
}

llvm::Expected<std::vector<TextEdit>> FormChange::run() {
  StringRef name = writtenName(op.op);
  if (isGeneric(op) == toGeneric)
    return refuse("{0} is in {1} form already", name,
                  toGeneric ? "generic" : "custom");
  if (isUnknownOp(op.op))
    return refuse("{0} is opaque without its dialect", name);
  std::string head;
  llvm::StringSet<> arguments;
  op.forEachDefinition([&](Value value, ValueName defined) {
    if (isa<BlockArgument>(value))
      arguments.insert(defined.str());
  });
  for (TextRange range : ownRangesOf(unit, op)) {
    head += range.in(unit.document()).str() + "\n";
    forEachTokenIn(unit.document(), range, [&](Token token) {
      if (arguments.contains(token.text))
        argumentLocations.try_emplace(
            token.text, argumentAfter(unit.document(), token).location);
    });
  }
  maps = spelling.mapStyleOf(head, {});

  PrintedOp printed = print(op.op, toGeneric, op.indent);
  if (!toGeneric && printed.text.starts_with("\""))
    return refuse("{0} has no custom form", name);
  std::string pending, rest = withArgumentLocations(printed.text);
  size_t done = op.nameBegin;
  bool isHole = true;
  for (StringRef piece : llvm::split(rest, kHoleMark)) {
    isHole = !isHole;
    if (!isHole) {
      pending += piece;
      continue;
    }
    const Hole &hole = printed.holes.at(std::stoi(piece.str()));
    const SourceRegion *region = keptRegion(hole);
    if (!region || region->range.begin < done) {
      pending += printRegion(hole, op.indent);
      continue;
    }
    replace({done, region->range.begin}, std::exchange(pending, ""));
    adaptHeader(*region, hole);
    qualifyNames(*region);
    adaptTerminator(*region, hole);
    done = region->range.end;
  }
  replace({done, op.range.end},
          pending + trailingLocation(op.range.in(text)).str());
  if (llvm::Error error = finish())
    return error;
  return std::move(edits);
}

template <bool toGeneric>
llvm::Expected<Plan> plan(const Site &site, const Options &) {
  auto edits = FormChange(*site.unit, *originOf(site.op), toGeneric).run();
  if (!edits)
    return edits.takeError();
  std::string form = toGeneric ? "generic form" : "custom form";
  return Plan{.title = "Write in " + form + " (" + describe(site.op) + ")",
              .respell = [=, edits = *edits] {
                return Respelling{edits,
                                  describe(site.op) + " is now in " + form};
              }};
}

} // namespace

Action toGenericFormAction() {
  return {.id = "to-generic-form",
          .title = "Write in generic form",
          .description =
              "Writes one op in MLIR's generic form, which shows all its "
              "properties, types and regions. The ops in it keep their form.",
          .cursor = "an op",
          .refusals = "The op is opaque, or has a distinct attribute or a "
                      "constant that is too large to be read.",
          .handles = {"result"},
          .worksOn = [](Operation *) { return true; },
          .presets = [](Operation *) { return presetIf(true); },
          .plan = plan<true>,
          .respells = true};
}

Action toCustomFormAction() {
  return {.id = "to-custom-form",
          .title = "Write in custom form",
          .description = "Writes one op that is in generic form in its "
                         "dialect's syntax. The ops in it keep their form.",
          .cursor = "an op",
          .refusals = "The op's dialect is not loaded, or its syntax would "
                      "lose a property, an attribute or a `loc(...)`.",
          .handles = {"result"},
          .worksOn = [](Operation *) { return true; },
          .presets = [](Operation *) { return presetIf(true); },
          .plan = plan<false>,
          .respells = true};
}

} // namespace mlir::assist
