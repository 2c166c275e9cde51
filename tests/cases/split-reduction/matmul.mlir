// A named op, whose fill stays with the second op.
// action: split-reduction {"factor": 4}
// expect: apply
func.func @kernel(%a: tensor<2x8xf32>, %b: tensor<8x3xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  // The product.
  %product = linalg.matmul ins(%a, %b : tensor<2x8xf32>, tensor<8x3xf32>) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32> // <- here
  return %product : tensor<2x3xf32>
}
