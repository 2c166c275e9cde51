// The diagnostics that are ours, not MLIR's.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_DIAGNOSTIC_H
#define MLIR_ASSIST_SERVER_PROTOCOL_DIAGNOSTIC_H

#include "server/protocol/Message.h"

namespace mlir::assist {

/// `range` is an LSP Range.
inline Json makeErrorDiagnostic(Json range, const std::string &message) {
  constexpr int kErrorSeverity = 1;
  return {{"range", std::move(range)},
          {"severity", kErrorSeverity},
          {"source", "mlir-assist"},
          {"message", message}};
}

/// Editors mark a hint faintly, and leave it out of their lists of problems.
inline Json makeHintDiagnostic(Json range, const std::string &message) {
  constexpr int kHintSeverity = 4;
  Json diagnostic = makeErrorDiagnostic(std::move(range), message);
  diagnostic["severity"] = kHintSeverity;
  return diagnostic;
}

} // namespace mlir::assist

#endif
