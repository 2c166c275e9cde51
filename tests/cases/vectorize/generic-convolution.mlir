// The filter is flipped.
// action: vectorize
// expect: apply
func.func @kernel(%signal: memref<10xf32>, %filter: memref<3xf32>, %window: memref<3xf32>, %out: memref<8xf32> {llvm.noalias}) {
  linalg.generic { // <- here
      indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (2 - k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%window, %signal, %filter : memref<3xf32>, memref<10xf32>, memref<3xf32>) outs(%out : memref<8xf32>) {
  ^bb0(%unused: f32, %x: f32, %w: f32, %acc: f32):
    %product = arith.mulf %x, %w : f32
    %sum = arith.addf %acc, %product : f32
    linalg.yield %sum : f32
  }
  return
}
