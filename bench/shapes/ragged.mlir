// Odd sizes.
// peer: matmul 1 377 611 203
func.func @kernel(%a: tensor<377x203xf32>, %b: tensor<203x611xf32>, %out: tensor<377x611xf32>) -> tensor<377x611xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<377x611xf32>) -> tensor<377x611xf32>
  %product = linalg.matmul ins(%a, %b : tensor<377x203xf32>, tensor<203x611xf32>) outs(%init : tensor<377x611xf32>) -> tensor<377x611xf32>
  return %product : tensor<377x611xf32>
}
