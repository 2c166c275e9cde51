// manual
// action: name-values
// expect: apply
#map = affine_map<(d0, d1) -> (d0, d1)>
func.func @layer(%arg0: tensor<4x8xf32>, %weights: tensor<8x4xf32>) -> tensor<4x4xf32> { // <- here
  %cst = arith.constant 0.0 : f32
  %0 = tensor.empty() : tensor<4x4xf32>
  %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.matmul ins(%arg0, %weights : tensor<4x8xf32>, tensor<8x4xf32>)
      outs(%1 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]}
      outs(%2 : tensor<4x4xf32>) {
  ^bb0(%arg1: f32):
    %4 = arith.maximumf %arg1, %cst : f32
    linalg.yield %4 : f32
  } -> tensor<4x4xf32>
  return %3 : tensor<4x4xf32>
}
