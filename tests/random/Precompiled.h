// The headers that dominate compile time. Files still include what they use.

#ifndef MLIR_ASSIST_TESTS_RANDOM_PRECOMPILED_H
#define MLIR_ASSIST_TESTS_RANDOM_PRECOMPILED_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/FormatVariadic.h"
#include <nlohmann/json.hpp>
#include <random>

#endif
