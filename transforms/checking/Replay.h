// What `mlir-opt --verify-diagnostics` would be told, as far as its parser and
// verifier tell it. No pass runs.

#ifndef MLIR_ASSIST_TRANSFORMS_CHECKING_REPLAY_H
#define MLIR_ASSIST_TRANSFORMS_CHECKING_REPLAY_H

#include "transforms/editing/SourceText.h"
#include "transforms/syntax/RunLines.h"

namespace mlir::assist {

class ContextPool;

/// The flags of a RUN line that has stock mlir-opt verify this file.
struct VerifyingRun {
  bool splits = false, allowsUnregistered = false, addsModule = true;
  /// `--verify-diagnostics=only-expected`.
  bool isLenient = false;
  /// Any flag that is not known to be harmless counts as one.
  bool hasPasses = false;
};

/// One without passes, if there is one. None if the file is for a project's own
/// tool, which may have another MLIR.
std::optional<VerifyingRun> verifyingRunOf(const SourceText &source);

/// A diagnostic. Notes follow the one that they belong to.
struct Emission {
  /// `error`, `warning`, `remark` or `note`.
  StringRef severity;
  /// None for a location that is not in the text.
  std::optional<size_t> offset;
  std::string message;
};

/// A keystroke reads the whole chunk again, so this bounds its cost.
constexpr size_t kLargestReplay = 256 << 10;

/// The offsets are in `chunk`. None if mlir-opt may read it in another way.
std::optional<std::vector<Emission>> replay(ContextPool &pool, StringRef chunk,
                                            const VerifyingRun &run);

} // namespace mlir::assist

#endif
