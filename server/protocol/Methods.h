// The names that we add to LSP. docs/protocol.md describes them.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_METHODS_H
#define MLIR_ASSIST_SERVER_PROTOCOL_METHODS_H

#include "llvm/ADT/StringRef.h"

namespace mlir::assist {

constexpr char kTransformMethod[] = "mlir-assist/transform";
constexpr char kRunRecipeMethod[] = "mlir-assist/runRecipe";
constexpr char kRunScriptMethod[] = "mlir-assist/runScript";
constexpr char kListMethod[] = "mlir-assist/list";
constexpr char kActionsMethod[] = "mlir-assist/actions";
constexpr char kCompareMethod[] = "mlir-assist/compare";
constexpr char kOptimizeMethod[] = "mlir-assist/optimize";
constexpr char kCheckMethod[] = "mlir-assist/check";
constexpr char kExtractMethod[] = "mlir-assist/extract";
constexpr char kReduceMethod[] = "mlir-assist/reduce";
constexpr char kTestMethod[] = "mlir-assist/test";
constexpr char kUpdateChecksMethod[] = "mlir-assist/updateChecks";
constexpr char kUpdateChecksCommand[] = "mlir-assist.updateChecks";
constexpr char kListTestsMethod[] = "mlir-assist/listTests";
constexpr char kTestCommand[] = "mlir-assist.test";
constexpr char kTraceMethod[] = "mlir-assist/trace";
constexpr char kTraceDiffMethod[] = "mlir-assist/traceDiff";
constexpr char kTraceOpMethod[] = "mlir-assist/traceOp";
constexpr char kApplyCommand[] = "mlir-assist.apply";

/// A code action's kind is this, the action's kind and its id, with dots.
constexpr char kRefactorKind[] = "refactor";

/// Kinds are dotted paths: "refactor" covers "refactor.rewrite.unroll".
inline bool kindCovers(llvm::StringRef general, llvm::StringRef kind) {
  return general.empty() ||
         (kind.consume_front(general) && (kind.empty() || kind.front() == '.'));
}

} // namespace mlir::assist

#endif
