// manual
// The plain case: one input is a splat and the other a constant that is not.
// action: fold-splat-constant
// expect: apply
func.func @kernel(%a: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %offsets = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %threes = arith.constant dense<3.0> : tensor<3x4xf32>
  %empty = tensor.empty() : tensor<3x4xf32>
  // (a + offsets) * 3
  %out = linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %offsets, %threes : tensor<3x4xf32>, tensor<4xf32>, tensor<3x4xf32>) outs(%empty : tensor<3x4xf32>) {
  ^bb0(%x: f32, %offset: f32, %factor: f32, %unused: f32):
    %shifted = arith.addf %x, %offset : f32
    %y = arith.mulf %shifted, %factor : f32
    linalg.yield %y : f32
  } -> tensor<3x4xf32>
  return %out : tensor<3x4xf32>
}
