// Chooses the stand-in for each opaque op, and the part that each of its SSA
// names plays there, or says why the op's text does not tell.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_OPAQUEREADING_H
#define MLIR_ASSIST_TRANSFORMS_READING_OPAQUEREADING_H

#include "transforms/syntax/SyntaxTree.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::assist {

struct OpaqueReading {
  enum Role { Text, Use, Definition };
  struct Part {
    Token token;
    Role role;
  };
  std::vector<Part> head;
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
  /// In source order.
  llvm::MapVector<const SyntaxNode *, OpaqueReading> ops;
  /// If set, `ops` must not be used.
  std::optional<Doubt> doubt;
};

/// What a reading must rest on.
enum class Evidence {
  Whole,
  /// The same, but a name that nothing defines is reported apart.
  Defined,
  /// The op's own text. The rest may have been cut out.
  Local,
  /// A guess will do, since no edit comes of it.
  None,
};

OpaqueReadings readOpaqueOps(const SyntaxTree &tree,
                             function_ref<bool(const SyntaxNode &)> isOpaque,
                             Evidence evidence);

} // namespace mlir::assist

#endif
