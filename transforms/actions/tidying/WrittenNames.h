// Where the names of values are written, and what they say.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_TIDYING_WRITTENNAMES_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_TIDYING_WRITTENNAMES_H

#include "transforms/reading/OwnText.h"

namespace mlir::assist {

/// The names within an op. A group of results goes by its first.
struct WrittenNames {
  WrittenNames(const Unit &unit, const SourceOp &root);

  /// Each `%name` in the document, without the number of a result, in order.
  std::vector<std::pair<TextRange, Value>> mentions;
  /// Values whose mentions cannot all be told.
  DenseSet<Value> doubtful;
  /// The `x` of a value's `loc("x")`.
  DenseMap<Value, StringRef> locationNames;
};

/// Who seems to have chosen a value's name.
enum class Author {
  /// `%0` and `%arg3`.
  Nobody,
  /// What MLIR's printer calls this value: `%cst_7`, `%extracted_slice`.
  Printer,
  User,
};
Author authorOf(Value value);

} // namespace mlir::assist

#endif
