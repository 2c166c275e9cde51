#include "transforms/tracing/Timeline.h"
#include "transforms/tracing/Messages.h"
#include <map>

namespace mlir::assist {
namespace {

/// An op that passes may run on.
struct Slot {
  /// Where the print of its parent has it.
  PrintedOp op;
  Slot *parent;
  /// Its last print, and the first after that of its parent.
  Version last;
  std::optional<Version> first = {};
  std::vector<std::unique_ptr<Slot>> inner = {};
  /// A run whose banner after it is still to come, and one that has none.
  std::optional<size_t> openRun = {}, pendingRun = {};
};
using Slots = std::vector<std::unique_ptr<Slot>>;
using Key = std::pair<StringRef, StringRef>;

Key keyOf(const PrintedOp &op) { return {op.name, op.symbol}; }

void forEachSlot(const Slots &slots, function_ref<bool(Slot &)> enter) {
  for (const auto &slot : slots)
    if (enter(*slot))
      forEachSlot(slot->inner, enter);
}

/// Its last print, with `pick` for each op in it that was printed later.
Version patched(const Slot &slot, function_ref<Version(const Slot &)> pick) {
  Version version = slot.last;
  forEachSlot(slot.inner, [&](Slot &inner) {
    if (inner.first)
      version.patches.push_back({inner.op.lines, inner.op.indent, pick(inner)});
    return !inner.first;
  });
  return version;
}

Version presentOf(const Slot &slot) { return patched(slot, presentOf); }

/// The ops of a new print, for the ops of older ones to find their places.
class Places {
public:
  explicit Places(const Slot &print) {
    forEachSlot(print.inner, [&](Slot &slot) {
      slots[keyOf(slot.op)].push_back(&slot);
      return true;
    });
    for (auto &entry : slots)
      std::reverse(entry.second.begin(), entry.second.end());
  }

  /// Ops of one name keep their order.
  const Slot *take(const Slot &old) {
    auto &left = slots[keyOf(old.op)];
    return left.empty() ? nullptr : left.pop_back_val();
  }

private:
  DenseMap<Key, SmallVector<const Slot *, 1>> slots;
};

void sortPatches(Version &version) {
  std::ranges::sort(version.patches, {}, [](auto &patch) { return std::pair(patch.lines.begin, patch.version.section); });
  size_t done = 0;
  llvm::erase_if(version.patches, [&](const Version::Patch &patch) {
    bool overlaps = patch.lines.begin < done;
    done = std::max(done, patch.lines.end);
    return overlaps;
  });
}

class Builder {
public:
  Builder(const Prints &prints, Timeline &timeline)
      : prints(prints), sections(prints.sections), timeline(timeline),
        runs(timeline.runs) {}

  void build();

private:
  void pairBanners();
  Slot *find(const PrintedOp &op);
  void forget(const Slots &slots);
  void readInnerOps(Slot &slot);
  void adoptRoots(Slot &print, size_t section);
  void endPending(const Slot &old, Version after, size_t section);
  void endPendingIn(const Slot &old, const Slot &print, size_t section);
  Slot &place(size_t section);
  void addRun(size_t section, Slot &slot);

  const Prints &prints;
  ArrayRef<DumpSection> sections;
  Timeline &timeline;
  std::vector<PassRun> &runs;

  /// The names of the ops that have sections, if there are several such ops.
  SmallVector<StringRef> anchorNames;
  /// For the banners before and after one run, each other's section.
  DenseMap<size_t, size_t> otherBanner;
  Slots roots;
  DenseMap<Key, SmallVector<Slot *, 1>> slotsByKey;
};

void Builder::pairBanners() {
  std::map<std::tuple<StringRef, StringRef, Key>, size_t> open;
  for (auto [index, section] : llvm::enumerate(sections)) {
    const Banner &banner = section.banner;
    std::tuple run(banner.pass, banner.anchor, keyOf(section.op));
    if (!banner.isAfter) {
      open[run] = index;
    } else if (auto start = open.extract(run)) {
      otherBanner[start.mapped()] = index;
      otherBanner[index] = start.mapped();
    }
  }
}

/// Of several ops of one name, it takes the one that looks most like `op`.
Slot *Builder::find(const PrintedOp &op) {
  SmallVector<Slot *, 1> found = slotsByKey.lookup(keyOf(op));
  if (found.size() <= 1)
    return found.empty() ? nullptr : found.front();
  // Modules without a name mostly differ in their first symbol, which saves
  // reading them.
  auto firstSymbol = [&](TextRange lines) {
    StringRef text = lines.in(prints.text);
    return lexAt(text, std::min(text.find('@'), text.size())).text;
  };
  auto differs = [&, symbol = firstSymbol(op.lines)](Slot *slot) {
    return firstSymbol(slot->last.lines) != symbol;
  };
  if (!llvm::all_of(found, differs))
    llvm::erase_if(found, differs);
  if (found.size() == 1)
    return found.front();

  DenseMap<StringRef, int> wanted;
  for (StringRef rest = op.lines.in(prints.text); !rest.empty();)
    ++wanted[takeLine(rest).trim()];
  auto distance = [&](Slot *slot) {
    DenseMap<StringRef, int> missing = wanted;
    for (StringRef rest = slot->last.lines.in(prints.text); !rest.empty();)
      --missing[takeLine(rest).trim()];
    size_t sum = 0;
    for (int count : missing.values())
      sum += std::abs(count);
    return sum;
  };
  return std::ranges::min(found, {}, distance);
}

void Builder::forget(const Slots &slots) {
  forEachSlot(slots, [&](Slot &slot) {
    llvm::erase(slotsByKey[keyOf(slot.op)], &slot);
    return true;
  });
}

void Builder::readInnerOps(Slot &slot) {
  if (anchorNames.empty())
    return;
  size_t section = slot.last.section;
  Slot *around = &slot;
  for (const PrintedOp &op :
       printedOpsIn(prints.text, sections[section].op, anchorNames)) {
    while (!around->last.lines.contains(op.lines.begin))
      around = around->parent;
    around =
        around->inner
            .emplace_back(new Slot{op, around, {section, op.lines, op.indent}})
            .get();
    slotsByKey[keyOf(op)].push_back(around);
  }
}

/// The first print of a module may follow prints of its functions.
void Builder::adoptRoots(Slot &print, size_t section) {
  if (print.inner.empty())
    return;
  Version before = print.last;
  size_t lastLine = lineStart(prints.text, before.lines.end - 2);
  Places places(print);
  Slots adopted;
  for (std::unique_ptr<Slot> &root : roots) {
    const Slot *now = places.take(*root);
    bool isErased = print.op.name == "builtin.module" &&
                    print.op.symbol.empty() && root->op.name != print.op.name;
    if (!now && !isErased)
      continue;
    before.patches.push_back(
        {now ? now->op.lines : TextRange{lastLine, lastLine},
         (now ? now : print.inner.front().get())->op.indent, presentOf(*root)});
    if (now) {
      endPending(*root, now->last, section);
      endPendingIn(*root, *now, section);
    }
    adopted.push_back(std::move(root));
  }
  llvm::erase(roots, nullptr);
  forget(adopted);
  sortPatches(before);
  if (!adopted.empty())
    timeline.predecessors[section] = {std::move(before), /*isPartial=*/true};
}

/// A run without a banner after it ends where its op is next printed.
void Builder::endPending(const Slot &old, Version after, size_t section) {
  if (!old.pendingRun)
    return;
  PassRun &run = runs[*old.pendingRun];
  // A print after some other pass has that one's changes too.
  if (!sections[section].banner.isAfter || prints.areEqual(*run.before, after))
    run.after = std::move(after);
}

void Builder::endPendingIn(const Slot &old, const Slot &print, size_t section) {
  std::optional<Places> places;
  forEachSlot(old.inner, [&](Slot &slot) {
    if (!slot.pendingRun)
      return true;
    if (!places)
      places.emplace(print);
    if (const Slot *now = places->take(slot))
      endPending(slot, now->last, section);
    return true;
  });
}

/// `print`, but with the ops in it as they were first printed after `old`.
Version rewound(const Slot &print, const Slot &old) {
  Version version = print.last;
  Places places(print);
  forEachSlot(old.inner, [&](Slot &slot) {
    const Slot *now = places.take(slot);
    if (now && slot.first)
      version.patches.push_back({now->op.lines, now->op.indent, *slot.first});
    return !slot.first;
  });
  sortPatches(version);
  return version;
}

Slot &Builder::place(size_t section) {
  const PrintedOp &op = sections[section].op;
  Version print = prints.wholeOf(section);
  Slot *slot = find(op);
  if (!slot) {
    std::unique_ptr<Slot> root(new Slot{op, nullptr, print});
    readInnerOps(*root);
    adoptRoots(*root, section);
    slotsByKey[keyOf(op)].push_back(root.get());
    return *roots.emplace_back(std::move(root));
  }

  timeline.predecessors[section] = {presentOf(*slot), /*isPartial=*/false};
  forget(slot->inner);
  Slot old{slot->op, slot->parent, std::exchange(slot->last, print)};
  old.inner = std::exchange(slot->inner, {});
  old.pendingRun = std::exchange(slot->pendingRun, std::nullopt);
  if (!slot->first)
    slot->first = print;
  readInnerOps(*slot);
  if (old.pendingRun)
    endPending(old, rewound(*slot, old), section);
  endPendingIn(old, *slot, section);
  return *slot;
}

void Builder::addRun(size_t section, Slot &slot) {
  const Banner &banner = sections[section].banner;
  PassRun run{banner.pass, sections[section].anchor(), section, section};
  for (const Slot *around = &slot; around && !run.within;
       around = around->parent)
    if (around->openRun && runs[*around->openRun].lastSection > section)
      run.within = around->openRun;

  if (banner.isAfter) {
    run.after = slot.last;
    if (const auto &predecessor = timeline.predecessors[section])
      run.before = predecessor->version;
  } else if (auto end = otherBanner.find(section); end != otherBanner.end()) {
    run.before = slot.last;
    run.after = prints.wholeOf(run.lastSection = end->second);
    if (!slot.openRun || run.within != slot.openRun)
      slot.openRun = runs.size();
  } else {
    run.before = slot.last;
    slot.pendingRun = runs.size();
  }
  runs.push_back(std::move(run));
}

void Builder::build() {
  if (!llvm::all_equal(
          llvm::map_range(sections, [](auto &it) { return keyOf(it.op); })))
    for (const DumpSection &section : sections)
      if (!section.op.name.empty() &&
          !llvm::is_contained(anchorNames, section.op.name))
        anchorNames.push_back(section.op.name);
  pairBanners();
  for (auto [index, section] : llvm::enumerate(sections)) {
    Slot &slot = place(index);
    if (!section.banner.isAfter || !otherBanner.contains(index))
      addRun(index, slot);
  }
  forEachSlot(roots, [&](Slot &slot) {
    Version next = patched(slot, [](const Slot &it) { return *it.first; });
    if (slot.pendingRun && !next.patches.empty())
      runs[*slot.pendingRun].after = std::move(next);
    return true;
  });

  for (PassRun &run : runs) {
    if (!run.before || !run.after)
      continue;
    // With a part of the IR unknown, the rest cannot show that nothing changed.
    bool isPartial = run.before->section == run.after->section &&
                     sections[run.firstSection].banner.isAfter;
    if (!prints.areEqual(*run.before, *run.after))
      run.status = PassRun::Changed;
    else if (!isPartial)
      run.status = PassRun::Unchanged;
  }
}

} // namespace

Timeline::Timeline(const Prints &prints)
    : predecessors(prints.sections.size()) {
  Builder(prints, *this).build();
  addMessages(prints, runs);
}

} // namespace mlir::assist
