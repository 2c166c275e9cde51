// There is nothing to do.
// action: pad {"multiples": [5, 1, 7]}
// expect: refuse
func.func @kernel(%a: tensor<5x7xf32>, %b: tensor<7x8xf32>, %c: tensor<5x8xf32>) -> tensor<5x8xf32> {
  // The product.
  %product = linalg.matmul ins(%a, %b : tensor<5x7xf32>, tensor<7x8xf32>) outs(%c : tensor<5x8xf32>) -> tensor<5x8xf32> // <- here
  return %product : tensor<5x8xf32>
}
