// The interpreter has no hook between the ops of a script, so we put an op of
// our own there.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_SCRIPTPROBE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_SCRIPTPROBE_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include <deque>

namespace mlir::assist {

/// It must outlive the runs of the script.
class ScriptProbes {
public:
  /// Returns whether the script goes on.
  using Callback = std::function<bool(const transform::TransformState &)>;

  /// The interpreter first checks that `handles` can still be read, and
  /// reports at `location` if not.
  void insert(OpBuilder builder, Location location, ValueRange handles,
              Callback callback);

private:
  std::deque<Callback> callbacks;
};

} // namespace mlir::assist

#endif
