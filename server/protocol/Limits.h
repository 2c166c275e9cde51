// The limits that are fixed. `ClientOptions` has those that a client can set.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_LIMITS_H
#define MLIR_ASSIST_SERVER_PROTOCOL_LIMITS_H

#include "transforms/syntax/Brackets.h"
#include <cstddef>

namespace mlir::assist {

constexpr size_t kMaxMessageBytes = size_t(512) << 20;
constexpr size_t kDefaultMaxFileBytes = size_t(256) << 20;
constexpr size_t kMaxHeaderBytes = 8192;

/// Copying and printing a JSON value recurse. Document symbols take two levels
/// for each bracket.
constexpr unsigned kMaxJsonDepth = 4 * kMaxBracketDepth;

constexpr char kOutOfMemory[] = "the server does not have enough memory";

} // namespace mlir::assist

#endif
