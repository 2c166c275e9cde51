// What an edit promises about the results, and what that rests on.

#ifndef MLIR_ASSIST_TRANSFORMS_SUPPORT_GUARANTEE_H
#define MLIR_ASSIST_TRANSFORMS_SUPPORT_GUARANTEE_H

#include "llvm/Support/Error.h"
#include <nlohmann/json_fwd.hpp>

namespace mlir::assist {

/// How the results of an action's edit compare with the original's, from the
/// strongest promise to the weakest.
enum class Exactness {
  /// The same bits.
  Exact,
  /// Floats may be reassociated or contracted. Integers stay exact.
  Rounding,
  /// Within the error bounds that the action states.
  Approximate,
  /// Whatever the user's passes or script do.
  Upstream,
};

/// "exact", "rounding", "approximate" or "upstream".
const char *exactnessName(Exactness exactness);

struct Guarantee {
  /// Reads the form that `toJson` gives, or a list of them for edits in a row.
  /// What is left out is as in `fallback`.
  static llvm::Expected<Guarantee> fromJson(const nlohmann::json &json,
                                            Guarantee fallback);
  nlohmann::json toJson() const;

  /// Weakens this to what holds after another edit as well.
  void include(Guarantee other);

  Exactness exactness = Exactness::Exact;
  /// Whether it holds only if memref arguments and globals do not overlap.
  bool assumesNoAlias = false;
};

} // namespace mlir::assist

#endif
