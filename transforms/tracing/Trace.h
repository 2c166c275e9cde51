// The front door: a dump in; its passes, their diffs and the fate of an op out.
// Listing the passes parses nothing. All else is done when it is asked for.

#ifndef MLIR_ASSIST_TRANSFORMS_TRACING_TRACE_H
#define MLIR_ASSIST_TRANSFORMS_TRACING_TRACE_H

#include "transforms/syntax/SyntaxNode.h"
#include "transforms/tracing/Timeline.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

class Trace {
public:
  /// `source` is the text that the first pass got, if it is known. Its names
  /// then carry on through all passes.
  Trace(std::string dump, std::string source, KnowsDialect knows);

  StringRef dump() const { return prints.text; }
  ArrayRef<DumpSection> sections() const { return prints.sections; }
  ArrayRef<PassRun> runs() const { return timeline.runs; }

  /// The IR before a run and after it, with the same names for the same things.
  /// A side that the dump lacks is empty.
  std::pair<Listing, Listing> diff(size_t run);

  /// "+2 scf.for, -1 linalg.matmul". Empty if there are as many of each op.
  std::string summarize(size_t run) const;

  struct Event {
    enum Kind { Added, Changed, Removed };
    size_t run;
    Kind kind;
    size_t count = 1;
  };
  /// The runs that change the number of ops of a name, or of a dialect.
  std::vector<Event> eventsOf(StringRef opName) const;

  struct History {
    std::string opName;
    std::vector<Event> events;
  };
  /// Follows the op on a line, counted from 0, back to the run that made it and
  /// on to the one that erased it.
  llvm::Expected<History> followFromDump(size_t line) const;
  llvm::Expected<History> followFromSource(size_t line) const;
  llvm::Expected<History> followFromDiff(size_t run, bool isAfter, size_t line);

private:
  StringRef codeOf(size_t section) const;
  bool isFirstPrint(size_t section) const;
  void rename(size_t section, StringRef model, bool isSource);
  void nameUpTo(size_t section);
  llvm::Expected<History> follow(size_t offset) const;
  void followBack(size_t offset, std::vector<Event> &events) const;
  void followOn(size_t offset, std::vector<Event> &events) const;
  void addEvent(Event::Kind kind, size_t section, std::optional<size_t> was,
                std::optional<size_t> now, std::vector<Event> &events) const;

  Prints prints;
  Timeline timeline;
  std::string source;
  KnowsDialect knows;
  /// The sections before this one have the source's names.
  size_t namedSections = 0;
};

} // namespace mlir::assist

#endif
