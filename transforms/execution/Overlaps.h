// Inputs whose memrefs share memory: two arguments, an argument and a global,
// or the elements of one argument whose strides are dynamic.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_OVERLAPS_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_OVERLAPS_H

#include "transforms/execution/Input.h"
#include "transforms/execution/Random.h"
#include <set>

namespace mlir::assist {

class OverlapGenerator {
public:
  /// With `assumeNoAlias`, an argument may overlap only itself.
  OverlapGenerator(const Kernel &kernel, bool assumeNoAlias, uint64_t seed);

  /// Whether the function allows any overlap that could matter.
  bool hasChoices() const { return !pairs.empty(); }

  /// One of `bases`, made to overlap. The pairs take turns, and each starts
  /// with the likeliest shifts. Nothing if this try does not fit or is not new.
  std::optional<Input> next(ArrayRef<Input> bases);

private:
  bool shareMemory(Input &input, Input::Overlap overlap, size_t round);
  bool foldStrides(Input &input, unsigned argument, size_t round);

  const Signature &signature;
  Random random;
  /// A host that is its own guest stands for strides that overlap.
  std::vector<Input::Overlap> pairs;
  /// For each argument, whether the code relies on its address.
  std::vector<bool> isAligned;
  std::set<std::string> tried;
  size_t count = 0;
};

} // namespace mlir::assist

#endif
