// A diagnostic.

#ifndef MLIR_ASSIST_TRANSFORMS_CHECKING_FINDING_H
#define MLIR_ASSIST_TRANSFORMS_CHECKING_FINDING_H

#include "transforms/support/Text.h"

namespace mlir::assist {

struct Finding {
  /// `Unused` is no complaint: an editor fades the range.
  enum Severity { Error, Warning, Hint, Unused };
  struct Note {
    TextRange range;
    std::string message;
  };

  Severity severity;
  TextRange range;
  std::string message;
  /// What MLIR says there, for `expected-error`. Empty if it says nothing.
  std::string mlirMessage = {};
  std::vector<Note> notes = {};
  /// For the hint that this is not loaded. A document gets one for each.
  std::string unknownName = {};
};

} // namespace mlir::assist

#endif
