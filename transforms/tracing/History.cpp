// The part of `Trace` that follows one op. An op goes by the offset in the dump
// of the line on which it starts.

#include "transforms/support/Failure.h"
#include "transforms/tracing/TextPair.h"
#include "transforms/tracing/Trace.h"

using llvm::Expected;

namespace mlir::assist {

static size_t startOfLine(StringRef text, size_t line) {
  StringRef rest = text;
  while (line-- > 0 && !rest.empty())
    takeLine(rest);
  return text.size() - rest.size();
}

static llvm::Error noOpThere() { return refuse("there is no op on that line"); }

/// The op became `now` of `section`. The run that did it has that op on one of
/// its sides, or else it was under way.
void Trace::addEvent(Event::Kind kind, size_t section,
                     std::optional<size_t> was, std::optional<size_t> now,
                     std::vector<Event> &events) const {
  std::optional<size_t> showing, underWay;
  for (auto [index, run] : llvm::enumerate(runs())) {
    if (run.firstSection > section || run.status == PassRun::Unchanged ||
        !run.before || !run.after)
      continue;
    if (now ? run.after->holds(*now) : run.before->holds(*was))
      showing = index;
    else if (run.firstSection < section && section <= run.lastSection)
      underWay = index;
  }
  if (std::optional<size_t> run = showing ? showing : underWay)
    events.push_back({*run, kind});
}

void Trace::followBack(size_t offset, std::vector<Event> &events) const {
  for (;;) {
    size_t section = prints.sectionAt(offset);
    if (!timeline.predecessors[section])
      return;
    Listing before = prints.list(timeline.predecessors[section]->version);
    auto partner =
        TextPair(before.text, codeOf(section), knows, Relation::AcrossPass)
            .backward(offset - sections()[section].code.begin);
    if (!partner)
      return addEvent(Event::Added, section, std::nullopt, offset, events);
    size_t was =
        before.origins
            [StringRef(before.text).take_front(partner->offset).count('\n')];
    if (partner->differs)
      addEvent(Event::Changed, section, was, offset, events);
    if (prints.sectionAt(was) == section)
      return;
    offset = was;
  }
}

void Trace::followOn(size_t offset, std::vector<Event> &events) const {
  for (size_t section = prints.sectionAt(offset);
       ++section < sections().size();) {
    const auto &predecessor = timeline.predecessors[section];
    if (!predecessor || !predecessor->version.holds(offset))
      continue;
    Listing before = prints.list(predecessor->version);
    auto partner =
        TextPair(before.text, codeOf(section), knows, Relation::AcrossPass)
            .forward(before.offsetOf(offset).value_or(0));
    if (!partner)
      return addEvent(Event::Removed, section, offset, std::nullopt, events);
    size_t now =
        lineStart(dump(), sections()[section].code.begin + partner->offset);
    if (partner->differs)
      addEvent(Event::Changed, section, offset, now, events);
    offset = now;
  }
}

/// `offset` starts any line of the op.
Expected<Trace::History> Trace::follow(size_t offset) const {
  size_t section = prints.sectionAt(offset);
  if (sections().empty() || !sections()[section].op.lines.contains(offset))
    return noOpThere();
  size_t begin = sections()[section].code.begin;
  SyntaxTree tree(codeOf(section), knows);
  const SyntaxNode *op = opFrom(tree, offset - begin);
  if (!op)
    return noOpThere();
  offset = lineStart(dump(), begin + op->range.begin);
  History history{fullOpName(op->opName()).str(), {}};
  followBack(offset, history.events);
  std::reverse(history.events.begin(), history.events.end());
  followOn(offset, history.events);
  return history;
}

Expected<Trace::History> Trace::followFromDump(size_t line) const {
  return follow(startOfLine(dump(), line));
}

Expected<Trace::History> Trace::followFromDiff(size_t run, bool isAfter,
                                               size_t line) {
  auto [before, after] = diff(run);
  ArrayRef<size_t> origins = isAfter ? after.origins : before.origins;
  if (line >= origins.size())
    return noOpThere();
  return follow(origins[line]);
}

Expected<Trace::History> Trace::followFromSource(size_t line) const {
  SyntaxTree tree(source, knows);
  size_t offset = startOfLine(source, line);
  const SyntaxNode *op = opFrom(tree, offset);
  // Blank lines stand in for the chunks above.
  if (!op || lineEnd(source, offset) <= op->range.begin)
    return noOpThere();
  for (auto [index, section] : llvm::enumerate(sections())) {
    if (!isFirstPrint(index))
      continue;
    // The print of another function has no part in it.
    StringRef symbol = section.op.symbol;
    const SyntaxNode *around = op;
    while (around && !symbol.empty() && around->symbol().unquoted() != symbol)
      around = around->parent;
    if (!around)
      continue;
    if (auto partner =
            TextPair(source, codeOf(index), knows, Relation::SameCode)
                .forward(op->range.begin))
      return follow(lineStart(dump(), section.code.begin + partner->offset));
  }
  return History{fullOpName(op->opName()).str(), {}};
}

} // namespace mlir::assist
