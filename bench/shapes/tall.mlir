// Many rows, and few columns.
// peer: matmul 1 20000 64 128
func.func @kernel(%a: tensor<20000x128xf32>, %b: tensor<128x64xf32>, %out: tensor<20000x64xf32>) -> tensor<20000x64xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<20000x64xf32>) -> tensor<20000x64xf32>
  %product = linalg.matmul ins(%a, %b : tensor<20000x128xf32>, tensor<128x64xf32>) outs(%init : tensor<20000x64xf32>) -> tensor<20000x64xf32>
  return %product : tensor<20000x64xf32>
}
