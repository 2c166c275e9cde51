// All of a chunk, as mlir-opt would read it.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_WHOLEMODULE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_WHOLEMODULE_H

#include "transforms/actions/upstream/Payload.h"
#include "transforms/reading/Unit.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::assist {

/// Meanwhile, a symbol that an opaque op, attribute or type may use is public,
/// since a pass would think that it knows all of its uses.
class WholeModule : public Payload {
public:
  /// `root` is that of a draft of `unit`, which is a chunk.
  WholeModule(const Unit &unit, Operation *root);
  /// If the module that no text stands for has gained attributes, this adds
  /// one to hold them.
  ~WholeModule() override;

  Operation *module() const override { return top; }
  Operation *function() const override { return nullptr; }
  llvm::Error check() const override;

private:
  Operation *root, *top;
  DenseSet<StringAttr> functionNames;
  llvm::MapVector<StringAttr, size_t> linesOfHiddenUses;
  DenseMap<const SourceOp *, SymbolTable::Visibility> hidden;
};

} // namespace mlir::assist

#endif
