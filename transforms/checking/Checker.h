// The diagnostics of a document. Each function is checked alone, and again only
// when it or something that it depends on changes.

#ifndef MLIR_ASSIST_TRANSFORMS_CHECKING_CHECKER_H
#define MLIR_ASSIST_TRANSFORMS_CHECKING_CHECKER_H

#include "transforms/checking/ExpectationChecker.h"
#include <deque>

namespace mlir::assist {

class ContextPool;
struct Cutout;

class DocumentChecker {
public:
  /// The errors first, and each kind in source order. An error that the text
  /// expects is left out.
  std::vector<Finding> check(ContextPool &pool, const SourceText &source);

  /// For the findings that start at `offset`. Those that mend the code or a
  /// directive come before those that change what is expected.
  std::vector<Fix> fixesAt(ContextPool &pool, const SourceText &source,
                           size_t offset);

private:
  /// What is known of a part, which is found by a hash of its text.
  struct Part {
    uint64_t key = 0;
    /// Of what other parts see of it.
    uint64_t headHash = 0;
    /// Of all that a part may depend on, and of what this one does.
    uint64_t outlineHash = 0, cutoutHash = 0;
    /// From the start of a function. For the rest of a chunk, in its cutout.
    std::vector<Finding> findings;
    /// For the rest of a chunk: whether the chunk defines a symbol twice.
    bool hasDuplicates = false;
    /// The last check that had it, or 0 if it is unused.
    uint64_t round = 0;
  };
  class Round;

  std::vector<Finding> checkCode(ContextPool &pool, const SourceText &source);
  Part &partWith(uint64_t key);
  void forgetOldParts();

  /// Each check visits them all, so they lie in about the order of the text.
  std::deque<Part> parts;
  DenseMap<uint64_t, Part *> partByKey;
  SmallVector<Part *> unused;
  uint64_t rounds = 0;
  ExpectationChecker expectations;
};

/// The fixes that need no MLIR: for a name, an old spelling or a directive.
std::vector<Fix> mendingFixesAt(const SourceText &source, size_t offset);

} // namespace mlir::assist

#endif
