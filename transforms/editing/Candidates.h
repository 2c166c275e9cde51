// The names that the text itself offers for completion and for quick fixes.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_CANDIDATES_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_CANDIDATES_H

#include "transforms/editing/SourceText.h"
#include "transforms/syntax/CompletionSite.h"

namespace mlir::assist {

struct Candidate {
  enum Kind { Value, Label, Symbol, Alias, Dialect, Op, AttributeOrType };

  std::string text;
  Kind kind;
  /// The line that defines or uses it.
  StringRef detail = {};
};

/// Those in scope at `offset`, nearest first.
std::vector<Candidate> valuesAt(const SourceText &source, size_t offset);
std::vector<Candidate> labelsAt(const SourceText &source, size_t offset);
/// After `@table::`, they are those in that table.
std::vector<Candidate> symbolsAt(const SourceText &source, size_t offset);
/// Those that start with `sigil`.
std::vector<Candidate> aliasesAt(const SourceText &source, size_t offset,
                                 char sigil);

/// What may replace `site.typed`, best first. That includes the ops, attributes
/// and types of unknown dialects that the text has elsewhere.
std::vector<Candidate> candidatesAt(const SourceText &source,
                                    const CompletionSite &site);

/// Whether `name` has the letters of `typed` in order, in either case.
bool matchesLoosely(StringRef name, StringRef typed);

} // namespace mlir::assist

#endif
