// The module that passes and scripts see if they are given one function. Only
// its text can be edited, so whatever else they change is a refusal.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_SCRATCHMODULE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_SCRATCHMODULE_H

#include "mlir/IR/OwningOpRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/actions/upstream/Payload.h"
#include "transforms/reading/SourceMap.h"

namespace mlir::assist {

/// Holds a function for as long as it lives, in copies of the modules around
/// it, beside declarations of its callees and globals. The function is public
/// meanwhile, since its callers are absent and it would pass for dead.
class ScratchModule : public Payload {
public:
  explicit ScratchModule(FunctionOpInterface function);
  ~ScratchModule() override;

  /// The function's parent.
  Operation *module() const override { return parent; }
  Operation *function() const override { return moved; }

  llvm::Error check() const override;
  /// Refuses if the function is gone, or if anything else changed.
  llvm::Error checkReach() const;

private:
  void declareSymbols();
  /// Visits the modules and the ops in them.
  void forEachMember(function_ref<void(Operation *)> visit) const;
  bool holdsFunction() const;

  Operation *moved;
  const SourceOp *origin;
  /// Where the function came from.
  Block *home;
  Block::iterator next;
  Attribute hiddenVisibility;
  OwningOpRef<Operation *> top;
  Operation *parent = nullptr;
  /// The ops other than the function, as they were.
  DenseMap<Operation *, std::pair<OperationName, DictionaryAttr>> others;
};

} // namespace mlir::assist

#endif
