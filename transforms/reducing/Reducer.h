// Shrinks a text, in any dialect, for as long as a test passes on it.

#ifndef MLIR_ASSIST_TRANSFORMS_REDUCING_REDUCER_H
#define MLIR_ASSIST_TRANSFORMS_REDUCING_REDUCER_H

#include "transforms/syntax/SyntaxNode.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// `stage` names what `text` lacks, such as "ops". A text that passes is the
/// new smallest, and an error ends the reduction.
using ReductionTest =
    function_ref<llvm::Expected<bool>(StringRef text, StringRef stage)>;

/// `text` must pass. No text is tested twice.
llvm::Expected<std::string> reduce(StringRef text, const KnowsDialect &knows,
                                   ReductionTest passes);

} // namespace mlir::assist

#endif
