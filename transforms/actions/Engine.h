// What all documents share: the dialects, the actions and MLIR's contexts.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_ENGINE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_ENGINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <vector>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::assist {

struct Action;
class ContextPool;

/// Adds every upstream dialect and extension.
void registerUpstreamDialects(DialectRegistry &registry);

/// Not thread-safe.
class Engine {
public:
  /// `registry` and `extraActions` must outlive the engine.
  explicit Engine(const DialectRegistry &registry,
                  llvm::ArrayRef<const Action *> extraActions = {});
  ~Engine();

  /// In menu order.
  llvm::ArrayRef<const Action *> actions() const { return table; }

  /// A bad request, naming the nearest id, if there is no such action.
  llvm::Expected<const Action *> findAction(llvm::StringRef id) const;

  /// An array with one entry for each action:
  ///
  ///     {"id", "title", "description", "cursor", "exactness",
  ///      "handles": [NAME...],
  ///      "options": [{"name", "type", "description", "default"?,
  ///                   "minimum"?, "choices"?, "prompt"}]}
  ///
  /// `type` is integer, integer-list, boolean, choice or string. An option
  /// without `default` takes it from the op. `prompt` marks the options that
  /// an editor should ask for.
  nlohmann::json catalogue() const;

  ContextPool &contexts() { return *pool; }

private:
  std::vector<const Action *> table;
  std::unique_ptr<ContextPool> pool;
};

} // namespace mlir::assist

#endif
