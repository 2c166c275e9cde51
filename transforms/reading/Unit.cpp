#include "transforms/reading/Unit.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "transforms/reading/HugeLiterals.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/reading/Splice.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/Lexer.h"

namespace mlir::assist {

/// A function's text starts with its indentation.
static size_t beginOf(StringRef document, SyntaxTree::Place place) {
  size_t begin = place.range().begin;
  return place.function ? document.take_front(begin).rtrim(" \t").size()
                        : begin;
}

/// A group's text starts as an op's `lead` does. Of the comments above it, it
/// has those that touch it.
static size_t beginOfGroup(StringRef document, SyntaxTree::Place place) {
  size_t begin = beginOf(document, place), first = place.chunk->range.begin;
  for (bool touches = true;
       begin > first && hasLineBreak(document.substr(begin - 1, 1));) {
    begin -= 1 + document.take_front(begin).ends_with("\r\n");
    size_t start = std::max(first, lineStart(document, begin));
    StringRef line = document.slice(start, begin).ltrim();
    touches &= !line.empty();
    if (!line.empty() && !(touches && line.starts_with("//")))
      break;
    begin = start;
  }
  return begin;
}

Unit::Unit(ContextPool &pool, StringRef document, SyntaxTree::Place place,
           size_t begin, StringRef readable, bool isGroup)
    : pool(pool), documentText(document), where(place), begin(begin),
      code(document.substr(begin, readable.size())),
      input(readable, Surroundings::of(document, place, readable, isGroup)) {}

llvm::Expected<std::unique_ptr<Unit>>
Unit::parse(ContextPool &pool, StringRef document, SyntaxTree::Place place) {
  size_t begin = beginOf(document, place);
  return read(std::unique_ptr<Unit>(
      new Unit(pool, document, place, begin,
               document.slice(begin, place.range().end), /*isGroup=*/false)));
}

llvm::Expected<std::unique_ptr<Unit>>
Unit::parseGroup(ContextPool &pool, StringRef document,
                 ArrayRef<SyntaxTree::Place> places) {
  assert(!places.empty() && "a group needs a function");
  SyntaxTree::Place first = places.front();
  TextRange range{first.range().begin, places.back().range().end};
  auto isApart = [&](SyntaxTree::Place place) {
    return !place.function || place.function->parent != first.function->parent;
  };
  // Code that moves up must not pass the definition of an alias that it uses.
  auto isBetween = [&](const SyntaxNode *alias) {
    return range.contains(alias->range.begin);
  };
  if (llvm::any_of(places, isApart) ||
      llvm::any_of(first.chunk->aliases, isBetween))
    return parse(pool, document, {first.tree, first.chunk, nullptr});

  size_t begin = beginOfGroup(document, first);
  std::string readable;
  for (SyntaxTree::Place place : places) {
    assert(place.range().begin - begin >= readable.size() && "out of order");
    readable.resize(place.range().begin - begin, '\n');
    readable += place.range().in(document);
  }
  // A function that is added below must not take over the last one's comment.
  StringRef rest =
      document.slice(range.end, std::min(lineEnd(document, range.end),
                                         first.chunk->range.end));
  if (rest.ltrim().starts_with("//"))
    readable += rest;
  return read(std::unique_ptr<Unit>(
      new Unit(pool, document, first, begin, readable, /*isGroup=*/true)));
}

llvm::Expected<std::unique_ptr<Unit>> Unit::read(std::unique_ptr<Unit> unit) {
  AsmParserState state;
  auto error = unit->input.parse(unit->pool, ContextPool::Rewriting, &state);
  if (!error)
    error = unit->input.verify();
  if (error) {
    if (StringRef(error->message).contains(kLiteralStandInPrefix))
      error = {"this op needs the values of a constant that is too large",
               error->offset, true};
    std::string line;
    if (error->offset)
      line =
          llvm::formatv(" at line {0}",
                        unit->where.tree->lineAt(unit->begin + *error->offset));
    return refuse("the code {0}{1}: {2}",
                  error->isDoubt ? "cannot be read" : "has an error", line,
                  error->message);
  }
  unit->sourceOps = mapSource(
      unit->input.root(), unit->text(), state,
      [&](SMLoc position) { return unit->input.offsetOf(position); },
      unit->input.around().isFunction);
  unit->sourceOps.front().unit = unit.get();
  return unit;
}

bool Unit::follow(std::unique_ptr<Unit> &unit, StringRef document,
                  SyntaxTree::Place place) {
  size_t begin = beginOf(document, place);
  std::string edited = document.slice(begin, place.range().end).str();
  Surroundings surroundings = Surroundings::of(document, place, edited);
  if (!surroundings.isFunction || surroundings != unit->input.around())
    return false;

  if (edited != unit->code) {
    std::unique_ptr<Splice> splice = Splice::plan(*unit, edited, surroundings);
    if (!splice)
      return false;
    if (unit->spare) {
      unit->spare->isSettled = false;
      for (const SourceOp *op : splice->replaced())
        forgetCopies(op->op, unit->spare->mapping);
    }
    size_t opCount = unit->sourceOps.size();
    splice->apply(unit->sourceOps);
    // The copy's locations would name other ops.
    if (unit->sourceOps.size() != opCount)
      unit->spare.reset();
    unit->code = std::move(edited);
    unit->definers.clear();
    unit->hasTies.reset();
    unit->hasReadingMap.reset();
    ++unit->drafts;
    if (unit->input.verify()) {
      unit.reset();
      return false;
    }
  }
  unit->documentText = document;
  unit->mentions.reset();
  unit->where = place;
  unit->begin = begin;
  return true;
}

const Unit *Unit::around(Operation *op) {
  for (; op; op = op->getParentOp())
    if (const SourceOp *origin = originOf(op); origin && !origin->parent)
      return origin->unit;
  return nullptr;
}

const SourceOp &Unit::opAt(size_t offset) const {
  offset -= std::min(offset, begin);
  const SourceOp *found = &root();
  auto holdsOffset = [&](const SourceOp &op) {
    StringRef lead = op.lead.in(text());
    size_t blanks = lead.size() - lead.rtrim(" \t").size();
    bool startsLine = hasLineBreak(lead) || op.lead.begin == 0;
    return op.range.begin - (startsLine ? blanks : 0) <= offset &&
           offset <= op.trail.end;
  };
  auto childAtOffset = [&]() -> const SourceOp * {
    for (const SourceRegion &region : found->regions) {
      for (const SourceBlock &block : region.blocks) {
        auto next = llvm::partition_point(block.ops, [&](const SourceOp *op) {
          return op->trail.end < offset;
        });
        if (next != block.ops.end() && holdsOffset(**next))
          return *next;
      }
    }
    return nullptr;
  };
  while (const SourceOp *child = childAtOffset())
    found = child;
  return *found;
}

bool Unit::tiesTensorsToBuffers() const {
  if (!hasTies)
    hasTies = text().contains("bufferization.to_");
  return *hasTies;
}

bool Unit::hasMapThatReadsItsInit() const {
  constexpr StringRef kMap = "linalg.map";
  if (!hasReadingMap)
    hasReadingMap =
        text().contains(kMap) && llvm::any_of(ops(), [&](const SourceOp &it) {
          return it.op->getName().getStringRef() == kMap &&
                 !it.op->getRegion(0).getArguments().back().use_empty();
        });
  return *hasReadingMap;
}

StringRef Unit::lineBreak() const { return lineBreakAt(documentText, begin); }

StringRef Unit::indentUnit() const {
  for (const SourceOp &op : sourceOps) {
    StringRef step = op.indent;
    if (op.parent && isWritten(*op.parent) &&
        step.consume_front(op.parent->indent) && !step.empty())
      return step;
  }
  return "  ";
}

llvm::StringSet<> Unit::namesAround() const {
  llvm::StringSet<> names;
  if (!where.function || !where.chunk->hasLooseCode)
    return names;
  auto addAllIn = [&](const SyntaxNode &node) {
    for (Token token : node.head())
      if (token.kind == Token::Value)
        names.insert(token.group().drop_front());
  };
  for (const SyntaxNode *inner = where.function; inner->parent;
       inner = inner->parent) {
    if (inner->parent->kind == SyntaxNode::Op)
      addAllIn(*inner->parent);
    for (const SyntaxRegion &region : inner->parent->regions()) {
      if (!region.range.contains(inner->range.begin))
        continue;
      for (const SyntaxNode &node : region.nodes()) {
        if (node.range.end > range().end)
          break;
        if (node.kind == SyntaxNode::Label)
          addAllIn(node);
        for (SyntaxNode::Result result : node.results())
          names.insert(result.name.text.drop_front());
      }
    }
  }
  return names;
}

ArrayRef<const SourceOp *> Unit::definersOf(StringRef name) const {
  if (definers.empty()) {
    for (const SourceOp &op : sourceOps) {
      op.forEachDefinition([&](Value, ValueName defined) {
        auto &ops = definers[defined.base];
        if (ops.empty() || ops.back() != &op)
          ops.push_back(&op);
      });
    }
  }
  auto found = definers.find(name);
  if (found == definers.end())
    return {};
  return found->second;
}

ArrayRef<Mention> Unit::mentionsOf(StringRef symbol) const {
  if (!mentions)
    mentions = mentionsIn(*where.chunk);
  auto found = mentions->find(symbol);
  return found == mentions->end() ? ArrayRef<Mention>() : found->second;
}

const SourceOp *Unit::opThatHas(Mention mention) const {
  const SourceOp &op = opAt(mention.offset);
  return range().contains(mention.offset) && isWritten(op) &&
                 !isUnknownOp(op.op)
             ? &op
             : nullptr;
}

Draft::Draft(const Unit &unit) : original(unit), copy(std::move(unit.spare)) {
  ++unit.drafts;
  unit.pool.chargeRewrite();
  if (copy) {
    const Changes &left =
        std::exchange(copy->isSettled, false) ? *copy->changes : findChanges();
    if (!left.isChanged(*copy->top)) {
      left.undo(copy->mapping);
      return;
    }
  }
  copy = std::make_unique<Unit::Copy>();
  copy->top = unit.input.top()->clone(copy->mapping);
}

bool Draft::isRootAlone() const {
  Block *block = original.root().op->getBlock();
  return !block ||
         llvm::equal(llvm::make_pointer_range(*copy->mapping.lookup(block)),
                     ArrayRef{root()});
}

Draft::~Draft() { original.spare = std::move(copy); }

} // namespace mlir::assist
