// The inner index is a sum itself.
// action: fuse-reshape-by-linearization {"operand": 0}
// expect: apply
func.func @kernel(%in: tensor<6xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %rows = tensor.expand_shape %in [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %mirrored = linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, 2 - j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<2x3xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<2x3xf32>
  return %mirrored : tensor<2x3xf32>
}
