// Lends MLIR contexts. They are slow to set up and never free anything, so one
// is shared until it has seen a budget of text.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_CONTEXTPOOL_H
#define MLIR_ASSIST_TRANSFORMS_READING_CONTEXTPOOL_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/MLIRContext.h"
#include <array>
#include <memory>

namespace mlir::assist {

constexpr unsigned kRewritesPerContext = 1000;

class ContextPool {
public:
  /// The self-check parses apart from the IR that it checks. Diagnosing never
  /// gets a new context unasked, since a file may have thousands of functions.
  /// Replaying is as in mlir-opt, with no stand-ins for unknown dialects.
  enum Purpose { Rewriting, Checking, Diagnosing, Replaying };

  explicit ContextPool(const DialectRegistry &registry) : registry(registry) {}

  bool knows(StringRef dialect) const;

  /// A second parse in one context renames resources and clashes on the names
  /// of structs.
  static bool needsNewContext(StringRef text) {
    return text.contains("dense_resource") || text.contains("struct<");
  }

  /// A context in which `text` parses as it would in a new one.
  std::shared_ptr<MLIRContext> lendFor(StringRef text, Purpose purpose);

  void renew(Purpose purpose) { shared[purpose] = {}; }

  /// Counts a rewrite, which adds types and attributes, against the budget.
  void chargeRewrite();

private:
  struct Shared {
    std::shared_ptr<MLIRContext> context;
    size_t bytesSeen = 0;
  };

  std::shared_ptr<MLIRContext> create(Purpose purpose) const;

  const DialectRegistry &registry;
  std::array<Shared, 4> shared;
};

} // namespace mlir::assist

#endif
