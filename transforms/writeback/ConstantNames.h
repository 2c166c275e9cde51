// Keeps a name that stands for a value, such as `%c1`, off other values.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_CONSTANTNAMES_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_CONSTANTNAMES_H

#include "transforms/reading/Unit.h"

namespace mlir::assist {

/// Whether a reader of `unit` would take `%name` for another value than
/// `value`. `original` is the value of the unit that it comes from, if any.
bool isMisleading(const Unit &unit, StringRef name, Value value,
                  Value original);

/// Whether `value` is a constant that the `_5` of `%c_5` or `%cst_0_5` spells.
bool endsInItsValue(StringRef name, Value value);

/// Names for a float or splat constant, best first: the word for its value, or
/// the name of that float in the text; then the same with a shape.
SmallVector<std::string> namesForConstant(const Unit &unit, Value value);

} // namespace mlir::assist

#endif
