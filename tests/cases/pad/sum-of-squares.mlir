// No square is -0.0.
// action: pad {"multiples": [0, 4]}
// expect: apply
func.func @kernel(%x: tensor<3x10xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  // Along the rows.
  %r = linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x10xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%e: f32, %acc: f32):
    %square = arith.mulf %e, %e : f32
    %new = arith.addf %acc, %square : f32
    linalg.yield %new : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
