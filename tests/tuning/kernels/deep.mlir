// A strip of the panel outgrows the cache.
// gives: vector.outerproduct
// gives: linalg.pack
func.func @kernel(%a: tensor<48x70xf32>, %b: tensor<70x16xf32>, %out: tensor<48x16xf32>) -> tensor<48x16xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<48x16xf32>) -> tensor<48x16xf32>
  %product = linalg.matmul ins(%a, %b : tensor<48x70xf32>, tensor<70x16xf32>) outs(%init : tensor<48x16xf32>) -> tensor<48x16xf32>
  return %product : tensor<48x16xf32>
}
