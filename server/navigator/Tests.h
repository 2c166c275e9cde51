// Where the lit tests are: code lenses, and the list for a test explorer.

#ifndef MLIR_ASSIST_SERVER_NAVIGATOR_TESTS_H
#define MLIR_ASSIST_SERVER_NAVIGATOR_TESTS_H

#include "server/texts/OpenText.h"

namespace mlir::assist {

Json handleCodeLens(const OpenText &file);

/// A file that is not open is read from disk.
Json handleListTests(const ListTestsParams &params,
                     const std::map<std::string, OpenText> &open,
                     Encoding encoding);

} // namespace mlir::assist

#endif
