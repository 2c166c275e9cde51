// Which op and value before a pass is which after it. Text has no identities,
// so this goes by what ops look like, by their operands and users, and by their
// order. A wrong guess only makes a diff longer.

#ifndef MLIR_ASSIST_TRANSFORMS_TRACING_MATCHING_H
#define MLIR_ASSIST_TRANSFORMS_TRACING_MATCHING_H

#include "transforms/tracing/OpGraph.h"

namespace mlir::assist {

/// Pairs of ids, and `kNone` for one that has no partner.
struct Partners {
  Partners(size_t before, size_t after)
      : ofBefore(before, OpGraph::kNone), ofAfter(after, OpGraph::kNone) {}

  bool areFree(OpGraph::Id before, OpGraph::Id after) const {
    return ofBefore[before] == OpGraph::kNone &&
           ofAfter[after] == OpGraph::kNone;
  }
  /// Does nothing unless both are free.
  void pair(OpGraph::Id before, OpGraph::Id after) {
    if (areFree(before, after))
      ofBefore[before] = after, ofAfter[after] = before;
  }

  std::vector<OpGraph::Id> ofBefore, ofAfter;
};

/// Partner ops have the same name, but for the roots. A value's partner may be
/// the one that replaced it.
struct Matching {
  Partners ops, values;
};

enum class Relation {
  AcrossPass,
  /// One is the user's text, and the other is how MLIR prints it.
  SameCode,
};

Matching match(const OpGraph &before, const OpGraph &after, Relation relation);

} // namespace mlir::assist

#endif
