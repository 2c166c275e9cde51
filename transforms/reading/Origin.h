// Locations say where an op came from, and carry hints for write-back. They
// suit this because they survive cloning and cannot dangle. Helper ops inherit
// them too, so an origin counts only if the op's name confirms it.
//
// The user's own `loc(...)` stays in the text and is never in the IR.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_ORIGIN_H
#define MLIR_ASSIST_TRANSFORMS_READING_ORIGIN_H

#include "transforms/reading/SourceMap.h"

namespace mlir::assist {

Location locationOf(const SourceOp &op);
Location locationOf(const SourceArgument &argument);

/// Every op that `location` mentions, the main one first.
SmallVector<const SourceOp *, 2> sourcesOf(Location location);

/// The op in the text that `op` is, was made from, or is a copy of.
const SourceOp *originOf(Operation *op);
const SourceArgument *originOf(BlockArgument argument);

/// The name that the text or a hint gives `value`, if any.
ValueName nameOf(Value value);

/// For messages: "%sum", or failing a name, what kind of thing it is.
std::string describe(Value value);
/// "%sum", or for a loop without results "loop %i", or the op's name.
std::string describe(Operation *op);

/// Asks for `value` to be called `name`. A value that replaces one whose name
/// is free takes that name instead.
void suggestName(Value value, const Twine &name);
void suggestName(Value value, ValueName name);

/// Asks for `%from_role`, or `%role` if `from` has no real name. With an empty
/// role it asks for the name of `from` itself. An op that takes the same role a
/// second time gets `again` as the suffix, if that is given.
void suggestName(Value value, Value from, StringRef role, StringRef again = "");

ValueName suggestedName(Value value);

/// Says which loops of its origin each loop of `op` stands for, so that the
/// dimensions of its maps keep their names.
void suggestLoopOrigins(Operation *op, ArrayRef<SmallVector<int64_t>> origins);
SmallVector<SmallVector<int64_t>> suggestedLoopOrigins(Operation *op);

/// Says that `op` takes over the work of `other`, and with it the comments.
void absorb(Operation *op, Operation *other);

/// Says that `op` stands for the op of another kind that it was made from.
void markAsHeir(Operation *op);
bool isMarkedAsHeir(Operation *op);

/// `op`'s location without hints, for the ops that are made beside it.
Location helperLocation(Operation *op);

} // namespace mlir::assist

#endif
