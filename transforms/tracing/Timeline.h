// What each pass of a dump started from, and what it left. A dump has banners
// before passes, after them or both, of whole modules or of the ops in them,
// and the threads of a tool may take turns.

#ifndef MLIR_ASSIST_TRANSFORMS_TRACING_TIMELINE_H
#define MLIR_ASSIST_TRANSFORMS_TRACING_TIMELINE_H

#include "transforms/tracing/Prints.h"

namespace mlir::assist {

/// One run of a pass, on one op.
struct PassRun {
  enum Status {
    Changed,
    Unchanged,
    /// The dump lacks the IR before it or after it.
    Unknown,
    Failed,
  };

  /// Plain words, for a failure where the dump names no pass.
  StringRef pass;
  /// `@main`, or empty for a module without a name.
  std::string anchor = {};
  /// Those of its first and its last banner.
  size_t firstSection = 0, lastSection = 0;
  std::optional<Version> before = {}, after = {};
  /// The run that started this one, as `inline` does `canonicalize`.
  std::optional<size_t> within = {};
  Status status = Unknown;
  /// What the tool said during it.
  std::string message = {};
};

struct Timeline {
  explicit Timeline(const Prints &prints);

  struct Predecessor {
    Version version;
    /// Only the ops in it were printed before. The rest is the section's own.
    bool isPartial;
  };
  /// For each section, its op as the sections before it show it.
  std::vector<std::optional<Predecessor>> predecessors;
  /// In the order of their starts.
  std::vector<PassRun> runs;
};

} // namespace mlir::assist

#endif
