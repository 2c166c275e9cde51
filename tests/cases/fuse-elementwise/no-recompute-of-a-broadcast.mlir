// Each root would be taken 8 times.
// action: fuse-elementwise {"recompute": false}
// expect: refuse
func.func @kernel(%a: tensor<4xf32>, %out: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %roots = linalg.sqrt ins(%a : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %rows = linalg.broadcast ins(%roots : tensor<4xf32>) outs(%out : tensor<4x8xf32>) dimensions = [1] // <- here
  return %rows : tensor<4x8xf32>
}
