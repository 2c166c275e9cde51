// The diagnostics that are ours, not MLIR's.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_DIAGNOSTIC_H
#define MLIR_ASSIST_SERVER_PROTOCOL_DIAGNOSTIC_H

#include "server/protocol/Positions.h"

namespace mlir::assist {

inline Json makeErrorDiagnostic(Range range, const std::string &message) {
  constexpr int kErrorSeverity = 1;
  return {{"range", range},
          {"severity", kErrorSeverity},
          {"source", "mlir-assist"},
          {"message", message}};
}

/// Editors mark a hint faintly, and leave it out of their lists of problems.
inline Json makeHintDiagnostic(Range range, const std::string &message) {
  constexpr int kHintSeverity = 4;
  Json diagnostic = makeErrorDiagnostic(range, message);
  diagnostic["severity"] = kHintSeverity;
  return diagnostic;
}

} // namespace mlir::assist

#endif
