// action: tile {"sizes": [0, 2]}
// expect: refuse
func.func @kernel(%a: tensor<3x4xf32>, %out: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %p = linalg.softmax dimension(1) ins(%a : tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32> // <- here
  return %p : tensor<3x4xf32>
}
