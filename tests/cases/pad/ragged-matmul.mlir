// manual
// No size is a multiple.
// action: pad {"multiples": [4, 4, 4]}
// expect: apply
func.func @kernel(%a: tensor<5x7xf32>, %b: tensor<7x3xf32>, %c: tensor<5x3xf32>) -> tensor<5x3xf32> {
  // Adds to what %c holds.
  %product = linalg.matmul {app.layer = 2} ins(%a, %b : tensor<5x7xf32>, tensor<7x3xf32>) outs(%c : tensor<5x3xf32>) -> tensor<5x3xf32> // <- here
  return %product : tensor<5x3xf32>
}
