// How the diagnostics of a chunk measure up to its expectations, by the rules
// of --verify-diagnostics, and the edits that would make them agree.

#ifndef MLIR_ASSIST_TRANSFORMS_CHECKING_VERDICT_H
#define MLIR_ASSIST_TRANSFORMS_CHECKING_VERDICT_H

#include "transforms/checking/Replay.h"
#include "transforms/editing/Fixes.h"
#include "transforms/syntax/Expectation.h"

namespace mlir::assist {

struct Verdict {
  Verdict(StringRef text, ArrayRef<Expectation> expectations,
          std::vector<Emission> emissions);

  struct Unmet {
    const Expectation *expectation;
    /// The diagnostic that it was surely written for, which has another text,
    /// line or severity.
    const Emission *nearest = nullptr;
    /// Whether an earlier one takes the diagnostic that it matches.
    bool isDuplicate = false;
  };

  bool hasError() const;
  const Emission *unexpectedError() const;
  /// The diagnostic that a note belongs to, or else `emission` itself.
  const Emission &parentOf(const Emission &emission) const;

  /// Makes it expect its `nearest`, or else removes it. The other expectations
  /// are yet to be renumbered, here and below.
  Fix mend(const Unmet &unmet, const LineIndex &lines) const;
  /// New expectations for a diagnostic, and for its notes that have none.
  Fix expect(const Emission &emission) const;

  StringRef text;
  /// With offsets in `text`.
  const std::vector<Emission> emissions;
  std::vector<const Emission *> unexpected;
  std::vector<Unmet> unmet;
};

/// Whether it takes a diagnostic with this severity, offset and message.
bool isMetBy(StringRef text, const Expectation &expectation,
             const Emission &emission);

/// Adds the edits that keep each expectation on its target, other than those
/// that `fix` itself changes.
llvm::Error keepExpectationsAimed(StringRef text, Fix &fix);

} // namespace mlir::assist

#endif
