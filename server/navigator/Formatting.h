// textDocument/formatting and rangeFormatting.

#ifndef MLIR_ASSIST_SERVER_NAVIGATOR_FORMATTING_H
#define MLIR_ASSIST_SERVER_NAVIGATOR_FORMATTING_H

#include "server/texts/OpenText.h"

namespace mlir::assist {

/// Without a range, for the whole document.
std::vector<RangeEdit> handleFormatting(const OpenText &file,
                                        std::optional<Range> range);

} // namespace mlir::assist

#endif
