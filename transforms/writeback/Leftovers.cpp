#include "transforms/writeback/Leftovers.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "transforms/reading/Origin.h"
#include "transforms/syntax/Lexer.h"
#include "transforms/writeback/TextMerge.h"

namespace mlir::assist {

bool opensWithBlankLine(StringRef lead) {
  StringRef blanks = lead.drop_back(lead.ltrim().size());
  return blanks.count('\n') > 1 || blanks.count('\r') > 1;
}

Leftovers::Leftovers(const Correspondence &matches)
    : matches(matches), text(matches.unit().text()) {
  findHeirs();
  SmallVector<StringRef> unplaced;
  settleRegions(matches.unit().root(), unplaced);
  llvm::append_range(inheritances[matches.ops().front()].above, unplaced);
}

const Leftovers::Inheritance &Leftovers::of(Operation *op) const {
  static const Inheritance none;
  auto found = inheritances.find(op);
  return found == inheritances.end() ? none : found->second;
}

const Leftovers::Gap &Leftovers::before(const SourceOp *next,
                                        const SourceBlock *block) const {
  static const Gap none;
  auto found = gaps.find(next ? static_cast<const void *>(next) : block);
  return found == gaps.end() ? none : found->second;
}

/// In order of preference, the heir of a removed op absorbed it, is an op with
/// a body that was made from it, defines the value that replaces it, or is
/// marked as its heir.
void Leftovers::findHeirs() {
  auto isWritten = [&](Operation *op) {
    return matches.knows(op) && !op->hasTrait<OpTrait::IsTerminator>();
  };
  auto offer = [&](const SourceOp *op, Operation *heir) {
    // A new op may print its only child on its own line, as vector.mask does.
    if (Operation *parent = heir->getParentOp();
        matches.knows(parent) && !matches.of(parent).origin &&
        llvm::hasNItemsOrLess(*heir->getBlock(), 2))
      heir = parent;
    if (op && !matches.survivorOf(*op) && isWritten(heir))
      heirs.try_emplace(op, heir);
  };
  for (Operation *op : matches.ops())
    if (auto sources = sourcesOf(op->getLoc()); sources.size() > 1)
      for (const SourceOp *source : sources)
        offer(source, op);
  for (Operation *op : matches.ops())
    if (!matches.of(op).origin && op->getNumRegions() > 0)
      for (const SourceOp *source : sourcesOf(op->getLoc()))
        offer(source, op);
  for (auto [was, now] : matches.replacements()) {
    Operation *gone = was.getDefiningOp(), *heir = now.getDefiningOp();
    if (const SourceOp *source = gone && heir ? originOf(gone) : nullptr) {
      Operation *survivor = matches.survivorOf(*source);
      if (!survivor || !matches.of(survivor).sameShape)
        predecessors[heir] = source;
    }
    // The last op of a loop that was written out does not stand for the loop.
    const SourceOp *made = heir ? matches.of(heir).origin : nullptr;
    if (gone && heir && !matches.of(heir).inPlace &&
        !(made && gone->isProperAncestor(made->op)))
      offer(originOf(gone), heir);
  }
  for (Operation *op : matches.ops())
    if (!matches.of(op).origin && isMarkedAsHeir(op))
      heirs.try_emplace(sourcesOf(op->getLoc()).front(), op);
}

/// The first of the ops just before `last` that now do part of the work of
/// `op`.
Operation *Leftovers::firstMadeFor(const SourceOp &op, Operation *last) const {
  Operation *first = last;
  SmallPtrSet<Operation *, 8> group{last};
  for (Operation *other = last->getPrevNode();
       other && !other->hasTrait<OpTrait::ConstantLike>() &&
       !isa<SymbolOpInterface>(other);
       other = other->getPrevNode()) {
    const Correspondence::Match &match = matches.of(other);
    auto sources = sourcesOf(other->getLoc());
    bool feedsGroup = llvm::any_of(other->getUsers(), [&](Operation *user) {
      return group.contains(last->getBlock()->findAncestorOpInBlock(*user));
    });
    bool isPart = llvm::is_contained(sources, &op);
    // An op in a new shape is rebuilt for the one that it feeds.
    bool isHelper =
        match.survivor
            ? feedsGroup && !match.sameShape &&
                  !match.origin->lead.in(text).contains("//")
            : isPart || (match.origin
                             ? feedsGroup
                             : sources.empty() &&
                                   (feedsGroup || other->getNumResults() == 0));
    const SourceOp *predecessor = predecessors.lookup(other);
    if (predecessor && predecessor != &op && !match.origin && !isPart &&
        !isa<ViewLikeOpInterface, OffsetSizeAndStrideOpInterface>(
            predecessor->op))
      break;
    if (!isHelper || !of(other).above.empty())
      break;
    group.insert(other);
    if (!match.survivor)
      first = other;
  }
  return first;
}

void Leftovers::raiseLead(const SourceOp &op, Operation *survivor) {
  // Comments in several paragraphs are not all about this op.
  StringRef lead = op.lead.in(text).trim();
  if (lead.empty() || lead.count('\n') + 1 != commentsIn(lead).size() ||
      !of(survivor).above.empty() || matches.of(survivor).intact ||
      !matches.of(survivor).inPlace)
    return;
  if (Operation *first = firstMadeFor(op, survivor); first != survivor) {
    llvm::append_range(inheritances[first].above, commentsIn(lead));
    inheritances[survivor].gaveUpLead = true;
  }
}

void Leftovers::bequeath(const SourceOp &op, Operation *heir,
                         ArrayRef<StringRef> earlier,
                         ArrayRef<StringRef> inner) {
  Operation *first = firstMadeFor(op, heir);
  llvm::append_range(inheritances[first].above, earlier);
  llvm::append_range(inheritances[first].above, commentsIn(op.lead.in(text)));
  llvm::append_range(inheritances[first].above, inner);

  Inheritance &inheritance = inheritances[heir];
  llvm::append_range(inheritance.beside, commentsIn(op.trail.in(text)));
  if (inheritance.location.empty())
    inheritance.location = trailingLocation(op.range.in(text));
}

void Leftovers::settleRegions(const SourceOp &op,
                              SmallVectorImpl<StringRef> &unplaced) {
  auto rescue = [&](TextRange range) {
    llvm::append_range(unplaced, commentsIn(range.in(text)));
  };
  if (const auto *match = matches.intactMatchOf(op); match && match->frozen)
    return;
  Operation *survivor = matches.survivorOf(op);
  size_t done = op.range.begin;
  for (auto [number, region] : llvm::enumerate(op.regions)) {
    if (!region.written)
      continue;
    DenseSet<const SourceBlock *> surviving;
    if (survivor && number < survivor->getNumRegions())
      for (Block &block : survivor->getRegion(number))
        surviving.insert(matches.originOf(&block));
    if (!survivor)
      rescue({done, std::max(done, region.range.begin)});
    done = std::max(done, region.range.end);
    if (surviving.empty())
      rescue(region.opening);
    Operation *last = nullptr;
    for (const SourceBlock &block : region.blocks) {
      if (!surviving.contains(&block) && !block.header.empty())
        rescue({block.lead.begin, block.trail.end});
      last = settleBlock(block, surviving.contains(&block), unplaced);
    }
    if (surviving.empty())
      for (StringRef comment : commentsIn(region.closing.in(text)))
        last ? inheritances[last].below.push_back(comment)
             : unplaced.push_back(comment);
  }
  if (!survivor)
    rescue({done, op.range.end});
}

Operation *Leftovers::settleBlock(const SourceBlock &block, bool blockSurvives,
                                  SmallVectorImpl<StringRef> &unplaced) {
  Gap gap;
  bool inGap = false;
  // A gap's comments come before its new ops. Those that stood after an op with
  // an heir go with the next op instead.
  SmallVector<StringRef, 0> later;
  bool followsHeir = false;
  Operation *lastSurvivor = nullptr;
  for (const SourceOp *op : block.ops) {
    SmallVector<StringRef> inner;
    settleRegions(*op, inner);
    Operation *survivor = matches.survivorOf(*op);
    if (!op->foreign.empty())
      gap.foreign.push_back(op->foreign.in(text));
    bool inPlace = survivor && matches.of(survivor).inPlace;
    if (!inPlace && !std::exchange(inGap, true))
      gap.blankLine = opensWithBlankLine(op->lead.in(text));

    if (survivor) {
      if (inPlace && std::exchange(followsHeir, false) && !later.empty())
        llvm::append_range(inheritances[survivor].above,
                           std::exchange(later, {}));
      raiseLead(*op, survivor);
      // In a block that is gone, comments stay beside their neighbours.
      if (!blockSurvives)
        inner.insert(inner.begin(), gap.comments.begin(), gap.comments.end());
      if (!inner.empty())
        llvm::append_range(inheritances[survivor].above, inner);
      if (inPlace && (inGap || !gap.foreign.empty()))
        gaps[op] = std::move(gap);
      if (inPlace || !blockSurvives)
        gap = {}, inGap = false;
      lastSurvivor = survivor;
    } else if (Operation *heir = heirs.lookup(op)) {
      bequeath(*op, heir, std::exchange(later, {}), inner);
      followsHeir = blockSurvives;
    } else {
      auto &left = followsHeir ? later : gap.comments;
      llvm::append_range(left, commentsIn(op->lead.in(text)));
      llvm::append_range(left, inner);
      llvm::append_range(left, commentsIn(op->trail.in(text)));
    }
  }
  llvm::append_range(gap.comments, later);
  if (blockSurvives && inGap)
    gaps[&block] = std::move(gap);
  else if (lastSurvivor && !gap.comments.empty())
    llvm::append_range(inheritances[lastSurvivor].below, gap.comments);
  else
    llvm::append_range(unplaced, gap.comments);
  return lastSurvivor;
}

} // namespace mlir::assist
