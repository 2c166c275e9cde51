// Many small products.
// peer: matmul 48 96 96 48
func.func @kernel(%a: tensor<48x96x48xf32>, %b: tensor<48x48x96xf32>, %out: tensor<48x96x96xf32>) -> tensor<48x96x96xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<48x96x96xf32>) -> tensor<48x96x96xf32>
  %product = linalg.batch_matmul ins(%a, %b : tensor<48x96x48xf32>, tensor<48x48x96xf32>) outs(%init : tensor<48x96x96xf32>) -> tensor<48x96x96xf32>
  return %product : tensor<48x96x96xf32>
}
