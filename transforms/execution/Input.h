// The arguments of one call, as a recipe from which their data follows.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_INPUT_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_INPUT_H

#include "transforms/execution/Kernel.h"

namespace mlir::assist {

/// The most bytes in the arguments of one call.
constexpr int64_t kMaxInputBytes = int64_t(1) << 30;

struct Input {
  struct Argument {
    Shape shape;
    /// The bits of each element, or one value for all. If empty, they come from
    /// the seed.
    SmallVector<uint64_t, 1> values;
    /// Whether the user chose the shape, or a scalar's value.
    bool given = false;
    /// If empty, those that the type leaves open are the smallest that will do,
    /// plus `gap`.
    Shape strides = {};
    int64_t gap = 0;
  };

  /// An argument that lies in the memory of another, or of a global.
  struct Overlap {
    /// As `Signature::variable` counts.
    unsigned guest, host;
    /// The elements from the host's first to the guest's first.
    int64_t shift = 0;
  };

  /// Where seeded elements lie. Many functions take only some: a divisor is not
  /// zero, and an index is small. `Wide` integers use every bit.
  enum Range { Signed, Positive, Tiny, Wide };

  /// Overrides arguments with the user's `text`, such as `3, 5x7, _, [1, 2]`.
  llvm::Error applyText(const Signature &signature, StringRef text);

  bool overlaps() const { return overlap || hasFoldedStrides; }
  Layout layoutOf(const Signature &signature, size_t variable) const;

  bool fitsInMemory(const Signature &signature) const;
  std::vector<Array> materialize(const Signature &signature) const;

  /// "%n = 3, %x: 5x7". `withData` adds the elements of small arguments.
  std::string describe(const Signature &signature, bool withData) const;

  std::vector<Argument> arguments;
  Range range = Signed;
  uint64_t seed = 0;
  std::optional<Overlap> overlap = std::nullopt;
  /// Whether an argument's strides make its own elements overlap.
  bool hasFoldedStrides = false;
};

} // namespace mlir::assist

#endif
