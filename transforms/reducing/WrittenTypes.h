// The types of values, as far as the text shows them.

#ifndef MLIR_ASSIST_TRANSFORMS_REDUCING_WRITTENTYPES_H
#define MLIR_ASSIST_TRANSFORMS_REDUCING_WRITTENTYPES_H

#include "transforms/syntax/Scopes.h"

namespace mlir::assist {

/// What follows the `:` of an argument in a function's signature or in a label,
/// with its attributes. Empty for other names.
StringRef declaredTypeOf(const LocalName &argument);

/// A guess for any definition, by what most ops write: one type for each of its
/// values, or none.
SmallVector<StringRef> likelyTypesOf(const LocalName &definition);

} // namespace mlir::assist

#endif
