// The text of an op, apart from the ops in it.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_OWNTEXT_H
#define MLIR_ASSIST_TRANSFORMS_READING_OWNTEXT_H

#include "transforms/reading/Unit.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::assist {

/// Its results, its head and its blocks' headers, in the document and in order.
SmallVector<TextRange> ownRangesOf(const Unit &unit, const SourceOp &op);

/// Visits the tokens in `range`, but no comment.
void forEachTokenIn(StringRef text, TextRange range,
                    function_ref<void(Token)> visit);

/// The rest of the argument that `name` declares, as in `%x: f32 loc("x")`.
struct ArgumentText {
  /// Of its type and attributes. None if it has no type, as in `%i = %c0`.
  std::optional<size_t> end;
  StringRef location;
};
ArgumentText argumentAfter(StringRef text, Token name);

/// The names, without `%`, in bodies such as `#acme.size<%n>`. Their dialect
/// may take them for uses, which the IR does not show.
llvm::StringSet<> hiddenUsesIn(StringRef text);

} // namespace mlir::assist

#endif
