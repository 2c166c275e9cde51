// The arguments may alias, so the sums cannot leave their loop.
// gives: vector.outerproduct
func.func @kernel(%a: memref<9x16xf32>, %b: memref<16x12xf32>, %c: memref<9x12xf32>) {
  linalg.matmul ins(%a, %b : memref<9x16xf32>, memref<16x12xf32>) outs(%c : memref<9x12xf32>)
  return
}
