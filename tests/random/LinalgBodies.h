// Writes the body of a linalg.generic, map or reduce.

#ifndef MLIR_ASSIST_TESTS_RANDOM_LINALGBODIES_H
#define MLIR_ASSIST_TESTS_RANDOM_LINALGBODIES_H

#include "tests/random/LinalgForms.h"

namespace mlir::assist {

/// `scalars` are the body's arguments. A term need not depend on every loop, or
/// on any.
void writeLinalgBody(Program &p, const LinalgForm &form,
                     ArrayRef<std::string> scalars);

} // namespace mlir::assist

#endif
