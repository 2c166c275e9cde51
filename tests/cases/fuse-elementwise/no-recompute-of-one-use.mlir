// With one use, nothing is computed twice.
// action: fuse-elementwise {"recompute": false}
// expect: apply
func.func @kernel(%a: tensor<8xf32>, %zero: tensor<f32>) -> tensor<f32> {
  %empty = tensor.empty() : tensor<8xf32>
  %square = linalg.square ins(%a : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %sum = linalg.reduce { arith.addf } ins(%square : tensor<8xf32>) outs(%zero : tensor<f32>) dimensions = [0] // <- here
  return %sum : tensor<f32>
}
