// Linear indexing maps, for linalg ops and vector contractions.

#ifndef MLIR_ASSIST_TESTS_RANDOM_INDEXINGMAPS_H
#define MLIR_ASSIST_TESTS_RANDOM_INDEXINGMAPS_H

#include "tests/random/Program.h"

namespace mlir::assist {

/// A sum of loop counters, each times a factor.
struct Subscript {
  struct Term {
    size_t loop;
    int64_t factor = 1;
  };

  bool isPlain() const { return terms.size() == 1 && terms[0].factor == 1; }
  /// The size of the least dimension that it stays within.
  int64_t span(const Sizes &extents) const;

  std::vector<Term> terms;
};

using IndexingMap = std::vector<Subscript>;

IndexingMap mapOfLoops(ArrayRef<size_t> loops);
Sizes shapeOf(const IndexingMap &map, const Sizes &extents);

/// "indexing_maps = [...]".
std::string mapsAttribute(ArrayRef<IndexingMap> maps, size_t loops);
/// "iterator_types = [...]".
std::string iteratorsAttribute(const std::vector<bool> &reduces);

struct Contraction {
  /// Of the two inputs and the accumulator.
  std::vector<IndexingMap> maps;
  std::vector<bool> reduces;
};

/// Batch, row, column and reduction loops, in any order in each operand.
Contraction randomContraction(Random &random);

} // namespace mlir::assist

#endif
