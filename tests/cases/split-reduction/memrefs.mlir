// The lanes get a buffer.
// action: split-reduction {"factor": 4}
// expect: apply
func.func @kernel(%x: memref<3x8xf32>, %init: memref<3xf32>) {
  // Along the rows.
  linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : memref<3x8xf32>) outs(%init : memref<3xf32>) {
  ^bb0(%e: f32, %acc: f32):
    %new = arith.addf %acc, %e : f32
    linalg.yield %new : f32
  }
  return
}
