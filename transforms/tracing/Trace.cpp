#include "transforms/tracing/Trace.h"
#include "transforms/tracing/TextPair.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {

Trace::Trace(std::string dump, std::string source, KnowsDialect knows)
    : prints(std::move(dump)), timeline(prints), source(std::move(source)),
      knows(std::move(knows)) {}

StringRef Trace::codeOf(size_t section) const {
  return sections()[section].code.in(dump());
}

bool Trace::isFirstPrint(size_t section) const {
  const auto &predecessor = timeline.predecessors[section];
  return !predecessor || predecessor->isPartial;
}

//===----------------------------------------------------------------------===//
// Diffs
//===----------------------------------------------------------------------===//

static std::vector<TextEdit> shifted(std::vector<TextEdit> edits,
                                     size_t distance) {
  for (TextEdit &edit : edits)
    edit.range = {edit.range.begin + distance, edit.range.end + distance};
  return edits;
}

void Trace::rename(size_t section, StringRef model, bool isSource) {
  TextPair pair(model, codeOf(section), knows,
                isSource ? Relation::SameCode : Relation::AcrossPass);
  prints.renames[section] =
      shifted(pair.renames(), sections()[section].code.begin);
}

void Trace::nameUpTo(size_t last) {
  for (; namedSections <= last; ++namedSections) {
    size_t section = namedSections;
    if (isFirstPrint(section))
      rename(section, source, /*isSource=*/true);
    if (!timeline.predecessors[section])
      continue;
    const Version &before = timeline.predecessors[section]->version;
    if (before.patches.empty() && codeOf(before.section) == codeOf(section))
      prints.renames[section] =
          shifted(prints.renames[before.section],
                  sections()[section].code.begin -
                      sections()[before.section].code.begin);
    else
      rename(section, prints.list(before).text, /*isSource=*/false);
  }
}

static void forEachPart(const Version &version,
                        function_ref<void(const Version &)> visit) {
  visit(version);
  for (const Version::Patch &patch : version.patches)
    forEachPart(patch.version, visit);
}

std::pair<Listing, Listing> Trace::diff(size_t index) {
  const PassRun &run = runs()[index];
  const Version *before = run.before ? &*run.before : nullptr,
                *after = run.after ? &*run.after : nullptr;
  if (!source.empty()) {
    for (const Version *side : {before, after})
      if (side)
        forEachPart(*side, [&](const Version &it) { nameUpTo(it.section); });
    return prints.list(before, after);
  }
  if (!before || !after)
    return prints.list(before, after);

  // Without a source, the names before the run are as good as any, and they are
  // those that the user sees in the dump. The two sides may share a section.
  Listing unnamed = prints.list(before, after).first;
  std::string model = prints.list(*before).text;
  SmallVector<size_t> renamed;
  forEachPart(*after,
              [&](const Version &it) { renamed.push_back(it.section); });
  for (size_t section : renamed)
    rename(section, model, /*isSource=*/false);
  Listing named = prints.list(before, after).second;
  for (size_t section : renamed)
    prints.renames[section].clear();
  return {std::move(unnamed), std::move(named)};
}

//===----------------------------------------------------------------------===//
// Counting ops
//===----------------------------------------------------------------------===//

/// Visits the stretches of the dump that make up `version`.
static void forEachStretch(const Version &version, StringRef dump,
                           function_ref<void(StringRef)> visit) {
  forEachPart(version, [&](const Version &part) {
    size_t done = part.lines.begin;
    for (const Version::Patch &patch : part.patches)
      visit(
          dump.slice(std::exchange(done, patch.lines.end), patch.lines.begin));
    visit(dump.slice(done, part.lines.end));
  });
}

/// By how many the ops of each name grow. Only lines with `word` are read.
static llvm::MapVector<StringRef, ptrdiff_t>
growthIn(const PassRun &run, StringRef dump, StringRef word) {
  llvm::MapVector<StringRef, ptrdiff_t> growth;
  if (!run.before || !run.after || run.status == PassRun::Unchanged)
    return growth;
  for (auto [version, sign] : {std::pair(&*run.before, -1), {&*run.after, 1}})
    forEachStretch(*version, dump, [&](StringRef rest) {
      for (size_t at; !rest.empty() && (at = rest.find(word)) != rest.npos;) {
        rest = rest.drop_front(lineStart(rest, at));
        if (StringRef name = printedOpName(takeLine(rest)); !name.empty())
          growth[name] += sign;
      }
    });
  growth.remove_if([](const auto &entry) { return entry.second == 0; });
  return growth;
}

std::string Trace::summarize(size_t run) const {
  constexpr size_t kMostNames = 4;
  auto growth = growthIn(runs()[run], dump(), "").takeVector();
  std::ranges::sort(growth, {}, [](auto &entry) { return std::pair(-std::abs(entry.second), entry.first); });
  SmallVector<std::string> parts;
  for (auto [name, count] : ArrayRef(growth).take_front(kMostNames))
    parts.push_back(
        llvm::formatv("{0}{1} {2}", count > 0 ? "+" : "", count, name));
  if (growth.size() > kMostNames)
    parts.push_back("...");
  return llvm::join(parts, ", ");
}

std::vector<Trace::Event> Trace::eventsOf(StringRef opName) const {
  opName = fullOpName(opName.trim().trim('"').rtrim(".*"));
  // The printer leaves out these two dialects.
  auto [dialect, verb] = opName.split('.');
  StringRef word = dialect == "func" || dialect == "builtin" ? verb : opName;
  std::vector<Event> events;
  for (auto [index, run] : llvm::enumerate(runs())) {
    size_t added = 0, removed = 0;
    for (auto [name, count] : growthIn(run, dump(), word))
      if (name == opName || name.split('.').first == opName)
        (count > 0 ? added : removed) += std::abs(count);
    if (added)
      events.push_back({index, Event::Added, added});
    if (removed)
      events.push_back({index, Event::Removed, removed});
  }
  return events;
}

} // namespace mlir::assist
