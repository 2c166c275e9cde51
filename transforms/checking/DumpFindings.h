// A dump is IR that its tool has verified, cut from what it refers to, perhaps
// of another MLIR version, and mixed with messages. Little of what MLIR says
// about such a text is true.

#ifndef MLIR_ASSIST_TRANSFORMS_CHECKING_DUMPFINDINGS_H
#define MLIR_ASSIST_TRANSFORMS_CHECKING_DUMPFINDINGS_H

#include "transforms/checking/Finding.h"
#include "transforms/syntax/Dump.h"

namespace mlir::assist {

/// A larger one would hold up the checks of other documents for nothing.
constexpr size_t kLargestCheckedDump = 1 << 20;

/// Does nothing if there are no sections.
void keepWhatIsWrongInDump(ArrayRef<DumpSection> sections,
                           std::vector<Finding> &findings);

} // namespace mlir::assist

#endif
