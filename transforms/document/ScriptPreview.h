// What a transform script makes of its payload, for someone who is writing it.

#ifndef MLIR_ASSIST_TRANSFORMS_DOCUMENT_SCRIPTPREVIEW_H
#define MLIR_ASSIST_TRANSFORMS_DOCUMENT_SCRIPTPREVIEW_H

#include "transforms/support/ScriptMessage.h"
#include <optional>

namespace mlir::assist {

struct ScriptPreview {
  struct Handle {
    std::string name, contents;
    /// In `text`.
    std::vector<TextRange> ops;
  };

  /// Whether nothing ran, since the text holds a script and no code for it.
  bool lacksPayload = false;
  /// The payload's text afterwards. None if the script failed.
  std::optional<std::string> text = {};
  /// Whether it ran up to the cursor, and not to its end.
  bool hasStopped = false;
  std::vector<Handle> handles = {};
  std::vector<ScriptMessage> messages = {};
};

} // namespace mlir::assist

#endif
