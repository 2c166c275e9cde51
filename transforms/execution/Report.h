// Findings in words and as JSON. docs/compare.md describes the form.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_REPORT_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_REPORT_H

#include "transforms/execution/Findings.h"
#include <nlohmann/json.hpp>

namespace mlir::assist {

/// The result for one function.
nlohmann::json describeFindings(const Findings &findings);

/// The result for a file, from those of its functions.
nlohmann::json combineResults(nlohmann::json functions);

/// The result for a file of which no function could be picked.
nlohmann::json couldNotRun(const std::string &reason);

/// "12.3 ms"
std::string describeDuration(double seconds);

} // namespace mlir::assist

#endif
