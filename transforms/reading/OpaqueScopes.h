// Tells, for each SSA name in an opaque op's text, whether the op uses it or
// defines it for one of its regions. A name that is in scope is used.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_OPAQUESCOPES_H
#define MLIR_ASSIST_TRANSFORMS_READING_OPAQUESCOPES_H

#include "transforms/syntax/Statements.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::assist {

struct OpaqueReading {
  enum Role { Text, Use, Definition };
  /// For each token of the head.
  std::vector<Role> roles;
  /// One of the ops of OpaqueOps.h.
  StringRef standIn;
  /// `@name`, for a function.
  std::string symbol;
};

struct Doubt {
  std::string reason;
  size_t offset;
};

struct OpaqueReadings {
  DenseMap<const Statement *, OpaqueReading> ops;
  /// If set, `ops` is incomplete.
  std::optional<Doubt> doubt;
};

/// `isExcerpt` says that the evidence for a reading may have been cut out.
OpaqueReadings readOpaqueOps(const Statement &top,
                             function_ref<bool(const Statement &)> isOpaque,
                             bool isExcerpt);

} // namespace mlir::assist

#endif
