#include "tests/random/Families.h"

namespace mlir::assist {

ArrayRef<Family> families() {
  static const Family table[] = {
      {"loops", writeLoops, 2, 3},
      {"symbols", writeLoopsWithSymbols, 1, 1},
      {"nests", writeNest, 1, 3},
      {"statements", writeStatements, 2},
      {"whiles", writeWhile},
      {"views", writeNestOverViews},
      {"flat", writeFlatNest},
      {"cells", writeCells, 2},
      {"accumulators", writeAccumulator, 2},
      {"foralls", writeForall},
      {"slices", writeSlices, 2, 3},
      {"carried", writeCarried, 2},
      {"chains", writeChain, 2, 3},
      {"in-place", writeInPlace, 2},
      {"named", writeNamedOp, 2},
      {"contractions", writeContraction},
      {"convolutions", writeConvolution, 2},
      {"generics", writeGeneric, 3},
      {"overlaps", writeOverlappingOperands},
      {"vector-contractions", writeVectorContraction, 2, 1},
      {.name = "schedules",
       .write = writeContraction,
       .route = {{"", "", "generalize"},
                 {"", "tile", "tile", "tile-and-fuse"},
                 {"", "", "peel", "tile", "drop-unit-dims", "interchange"},
                 {"vectorize"},
                 {"hoist-accumulator"},
                 {"", "hoist-invariants", "unroll", "run-pass"},
                 {"lower-contraction"}}},
      {"cases", writeMutatedCase, 3}};
  return table;
}

} // namespace mlir::assist
