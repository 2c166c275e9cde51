// What a run of a transform script reports.

#ifndef MLIR_ASSIST_TRANSFORMS_SUPPORT_SCRIPTMESSAGE_H
#define MLIR_ASSIST_TRANSFORMS_SUPPORT_SCRIPTMESSAGE_H

#include "transforms/support/Text.h"
#include <vector>

namespace mlir::assist {

struct ScriptMessage {
  enum Severity { Error, Warning, Remark };
  /// The script and the payload may be in one text, or in two.
  struct Place {
    TextRange range;
    bool isInPayload = false;
  };
  struct Note {
    Place place;
    std::string text;
  };

  Severity severity;
  Place place;
  std::string text;
  std::vector<Note> notes = {};
};

} // namespace mlir::assist

#endif
