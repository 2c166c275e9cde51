// manual
// The plain case: a dynamic expand feeds a generic that uses both expanded indices.
// action: fuse-reshape-by-collapsing
// expect: apply
// run: 12, 4
// run: 6, 2
func.func @kernel(%flat: tensor<?xf32>, %cols: index) -> tensor<3x?xf32> {
  %zero = arith.constant 0.0 : f32
  %grid = tensor.expand_shape %flat [[0, 1]] output_shape [3, %cols] // <- here
      : tensor<?xf32> into tensor<3x?xf32>
  %empty = tensor.empty(%cols) : tensor<3x?xf32>
  // Keep the lower triangle.
  %out = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%grid : tensor<3x?xf32>) outs(%empty : tensor<3x?xf32>) {
  ^bb0(%x: f32, %unused: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %below = arith.cmpi ule, %j, %i : index
    %kept = arith.select %below, %x, %zero : f32
    linalg.yield %kept : f32
  } -> tensor<3x?xf32>
  return %out : tensor<3x?xf32>
}
