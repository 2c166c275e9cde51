// The fuzz targets. Each takes any bytes, and throws if a property fails.

#ifndef MLIR_ASSIST_TESTS_FUZZ_TARGETS_H
#define MLIR_ASSIST_TESTS_FUZZ_TARGETS_H

#include "llvm/ADT/StringRef.h"
#include <stdexcept>

namespace mlir::assist {

void fuzzComments(llvm::StringRef input);
void fuzzFraming(llvm::StringRef input);
void fuzzOpaque(llvm::StringRef input);
void fuzzRecipes(llvm::StringRef input);
void fuzzStockText(llvm::StringRef input);
void fuzzSyntax(llvm::StringRef input);

inline void require(bool holds, const std::string &property) {
  if (!holds)
    throw std::logic_error("this does not hold: " + property);
}

} // namespace mlir::assist

#endif
