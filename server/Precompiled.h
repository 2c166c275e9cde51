// The headers that dominate compile time. Files still include what they use.

#ifndef MLIR_ASSIST_SERVER_PRECOMPILED_H
#define MLIR_ASSIST_SERVER_PRECOMPILED_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include <chrono>
#include <deque>
#include <nlohmann/json.hpp>

#endif
