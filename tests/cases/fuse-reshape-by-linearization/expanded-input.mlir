// manual
// The generic can read the flat input directly, at row * 4 + col.
// action: fuse-reshape-by-linearization
// expect: apply
func.func @kernel(%flat: tensor<12xf32>, %gain: tensor<3xf32>) -> tensor<3x4xf32> {
  %rows = tensor.expand_shape %flat [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32> // <- here
  %empty = tensor.empty() : tensor<3x4xf32>
  // One gain a row.
  %scaled = linalg.generic {
      indexing_maps = [affine_map<(row, col) -> (row, col)>,
                       affine_map<(row, col) -> (row)>,
                       affine_map<(row, col) -> (row, col)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%rows, %gain : tensor<3x4xf32>, tensor<3xf32>) outs(%empty : tensor<3x4xf32>) {
  ^bb0(%x: f32, %g: f32, %unused: f32):
    %y = arith.mulf %x, %g : f32
    linalg.yield %y : f32
  } -> tensor<3x4xf32>
  return %scaled : tensor<3x4xf32>
}
