// The output needs padding too.
// action: pack {"sizes": [0, 4], "operands": [1]}
// expect: apply
func.func @kernel(%a: tensor<5x7xf32>, %b: tensor<7x9xf32>, %c: tensor<5x9xf32>) -> tensor<5x9xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<5x9xf32>) -> tensor<5x9xf32>
  // The product.
  %product = linalg.matmul ins(%a, %b : tensor<5x7xf32>, tensor<7x9xf32>) outs(%init : tensor<5x9xf32>) -> tensor<5x9xf32> // <- here
  return %product : tensor<5x9xf32>
}
