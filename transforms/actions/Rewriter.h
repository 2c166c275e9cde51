// The rewriter that actions use. It remembers what they create and orphan, so
// that it can tidy that and nothing else.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_REWRITER_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_REWRITER_H

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace mlir::assist {

using Handles = std::map<std::string, SmallVector<Operation *>>;

/// Hears what becomes of ops.
struct RewriteObserver {
  virtual ~RewriteObserver() = default;
  /// The action says that `successor` stands for `op`, whatever its kind.
  virtual void succeeded(Operation *op, Operation *successor) = 0;
  virtual void replaced(Operation *op, ValueRange values) = 0;
  virtual void erased(Operation *op) = 0;
  /// The IR has changed unheard, so any op may be gone.
  virtual void lostTrack() = 0;
};

class Rewriter final : public RewriterBase, private RewriterBase::Listener {
public:
  explicit Rewriter(MLIRContext *context, RewriteObserver *observer = nullptr);

  /// Null is ignored, and an op that is erased later drops out.
  void addHandle(const std::string &name, Operation *op);

  /// Makes the handles that point at `op` follow `successor`.
  void nameSuccessor(Operation *op, Operation *successor);

  /// Replaces the uses of `from` for which `filter` holds, or all, and passes
  /// its name on to `to` if that has none.
  void replaceValue(Value from, Value to,
                    function_ref<bool(OpOperand &)> filter = nullptr);

  /// Like `replaceOp`, passing the names on.
  void replaceKeepingNames(Operation *op, ValueRange values);

  /// Has `op` erased in the end if nothing uses it.
  void eraseIfUnused(Operation *op) { orphans.insert(op); }
  /// The opposite, for an op that has just lost a use.
  void keepIfUnused(Operation *op) { orphans.remove(op); }

  /// The ops made since the last `finish`, other than copies of the user's.
  SmallVector<Operation *> newOps() const;

  bool isNewOp(Operation *op) const { return isNew.contains(op); }

  /// Replaces `op` if it folds.
  void fold(Operation *op);

  /// Folds and shares the new ops, and erases the new and orphaned ones that
  /// are dead. Returns the handles; the rewriter is then ready for more.
  Handles finish();

  /// To be called after IR was changed behind this rewriter's back.
  void forgetOps();

  void startOpModification(Operation *op) override;

private:
  void notifyOperationInserted(Operation *op, InsertPoint previous) override;
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationErased(Operation *op) override;

  void shareConstant(Operation *op);
  void shareEquivalent(Operation *op);
  void eraseDeadOps(bool spareOldConstants);

  using Constants = DenseMap<Attribute, SmallVector<Operation *, 1>>;
  Constants &constantsIn(Block *block);

  RewriteObserver *observer;
  Handles handles;
  /// In order of creation. Entries count only while they are in `isNew`.
  std::vector<Operation *> created;
  DenseSet<Operation *> isNew;
  llvm::SetVector<Operation *> orphans;
  DenseMap<Block *, Constants> constants;
};

} // namespace mlir::assist

#endif
