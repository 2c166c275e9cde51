// Writes memrefs of every origin, and views that overlap each other or
// themselves.

#ifndef MLIR_ASSIST_TESTS_RANDOM_BUFFERS_H
#define MLIR_ASSIST_TESTS_RANDOM_BUFFERS_H

#include "tests/random/Program.h"

namespace mlir::assist {

struct Buffer {
  /// Row-major, without a layout in its type.
  static Buffer plain(const Sizes &sizes, StringRef element);
  std::string type() const;

  std::string name, element;
  /// A negative stride or offset is dynamic.
  Sizes sizes, strides;
  int64_t offset = 0;
  bool hasLayout = false;
};

/// Every size here is static. What is written to a buffer shows in the results.
/// It must be called outside any region.
class BufferWriter {
public:
  explicit BufferWriter(Program &p) : p(p), marksNoAlias(p.oneIn(2)) {}

  /// An argument, an allocation or a global, which is constant only if it is
  /// not `written`.
  Buffer separate(const Sizes &sizes, StringRef element, bool written);
  /// Mostly a view of memory that other such views share.
  Buffer shared(const Sizes &sizes, StringRef element);
  /// A constant global, perhaps behind a call.
  Buffer constant(const Sizes &sizes, StringRef element);

private:
  struct Root {
    Buffer buffer;
    /// If it is a global, the op that gets it again.
    std::string getter;
  };

  std::string declareGlobal(const Buffer &buffer, bool isConstant);
  Root makeRoot(const Sizes &sizes, StringRef element);
  Buffer rootFor(const Sizes &sizes, StringRef element);
  std::optional<Buffer> subview(const Buffer &root, const Sizes &sizes);
  Buffer reinterpret(const Buffer &root, const Sizes &sizes);
  Buffer obscure(const Buffer &view);

  Program &p;
  bool marksNoAlias;
  std::vector<Root> roots;
  std::vector<Buffer> views;
};

} // namespace mlir::assist

#endif
