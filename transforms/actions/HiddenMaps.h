// Upstream's tiling and folding compose affine.apply ops with one another,
// which loses terms of some maps: see legality/AffineMaps.h.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_HIDDENMAPS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_HIDDENMAPS_H

#include "transforms/actions/Rewriter.h"

namespace mlir::assist {

/// While it lives, placeholders stand for the results of such maps, if they
/// lead to the operands of `ops` or to `indices`. It puts them into `indices`
/// too, which must not be used after it.
class HiddenMaps {
public:
  HiddenMaps(Rewriter &rewriter, ArrayRef<Operation *> ops,
             ArrayRef<MutableArrayRef<OpFoldResult>> indices = {});
  HiddenMaps(const HiddenMaps &) = delete;
  ~HiddenMaps();

  /// What `index` will be once the placeholders are gone.
  OpFoldResult revealed(OpFoldResult index) const;

private:
  Rewriter &rewriter;
  SmallVector<Operation *> placeholders;
};

} // namespace mlir::assist

#endif
