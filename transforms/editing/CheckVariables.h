// Which definition each use of a FileCheck variable gets, and renaming one.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_CHECKVARIABLES_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_CHECKVARIABLES_H

#include "transforms/editing/SourceText.h"
#include "transforms/editing/TestLines.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// A definition with its uses. A use that gets different definitions in
/// different RUN lines makes one variable of them.
struct CheckVariable {
  /// The name at the cursor.
  TextRange name;
  /// In source order. The occurrences include the definitions.
  std::vector<TextRange> definitions, occurrences;
  /// Those that the name at the cursor gets, or itself if it is one.
  std::vector<TextRange> reaching;
};

/// None unless `offset` is in a variable's name, or in its `[[...]]`.
std::optional<CheckVariable> checkVariableAt(const SourceText &source,
                                             size_t offset);

/// Refuses if any use would get another definition than it does.
llvm::Expected<std::vector<TextEdit>>
renameCheckVariable(const SourceText &source, const CheckVariable &variable,
                    StringRef newName);

struct UndefinedUse {
  TextRange name;
  /// The first run in which it is undefined. Null if some may be hidden.
  const TestLines::Run *run;
  /// Whether the run has defined it before, and a label has ended that.
  bool isOutOfScope;
};

/// At most `limit`, in source order.
std::vector<UndefinedUse> undefinedUses(const TestLines &tests, size_t limit);

} // namespace mlir::assist

#endif
