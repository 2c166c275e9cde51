// Runs a transform dialect script, all of it or up to a cursor, and ties what
// MLIR reports to the text.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_SCRIPT_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_SCRIPT_H

#include "mlir/IR/Operation.h"
#include "transforms/reading/EmbeddedScript.h"
#include "transforms/support/ScriptMessage.h"

namespace mlir::assist {

class Unit;

struct ScriptRun {
  struct Handle {
    /// As the script spells it.
    std::string name;
    /// "2 ops", or the values of a parameter.
    std::string contents;
    /// For a handle of values, the ops that define them.
    SmallVector<Operation *> ops;
  };

  std::vector<ScriptMessage> messages;
  /// The payload may then be invalid.
  bool hasFailed = false;
  /// Whether the cursor asked for a stop, and the script came to it.
  bool hasStopped = false;
  /// Those at the cursor.
  std::vector<Handle> handles;
};

/// `payload` is in a draft of `unit`. `cursor` is in the text that `script` is
/// cut from. The run stops the first time that it has done the op there; if the
/// cursor is on an operand or an argument, as soon as that can be read.
ScriptRun runScript(const EmbeddedScript &script, const Unit &unit,
                    Operation *payload,
                    std::optional<size_t> cursor = std::nullopt);

} // namespace mlir::assist

#endif
