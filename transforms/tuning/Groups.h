// Sorts linalg ops into groups, each of which gets one loop nest.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_GROUPS_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_GROUPS_H

#include "transforms/tuning/Script.h"

namespace mlir::assist {

/// Ops of one block, in order, all of which lead to the last. It is a product
/// with its fill and the elementwise op after it, or a chain of elementwise ops
/// and reductions that read each element about once.
struct Group {
  Script::Ref root() const { return members.back(); }
  /// The members that are no fill.
  SmallVector<Script::Ref> computing() const;
  /// The same for groups of the same ops on the same types.
  std::string key() const;
  /// The iterations of all members.
  double work() const;

  SmallVector<Script::Ref> members;
};

/// The linalg ops in `scope`, other than fills, in order.
std::vector<Operation *> computingOpsIn(Operation *scope);

/// In order.
std::vector<Group> findGroups(Script &script, ArrayRef<Operation *> ops);

/// All of `ops`, with their fills, if they are one chain of several products.
std::optional<Group> findChainOfProducts(Script &script,
                                         ArrayRef<Operation *> ops);

/// The loops of the root by which the group can be tiled with no work repeated.
/// With `unshared`, no input of a product is read by two tiles either.
SmallVector<unsigned> commonLoops(const Group &group, bool unshared);

} // namespace mlir::assist

#endif
