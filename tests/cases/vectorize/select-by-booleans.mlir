// The conditions are read as bytes.
// action: vectorize
// expect: apply
func.func @kernel(%keep: tensor<2x8xi1>, %a: tensor<2x8xf32>, %b: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %r = linalg.select ins(%keep, %a, %b : tensor<2x8xi1>, tensor<2x8xf32>, tensor<2x8xf32>) outs(%b : tensor<2x8xf32>) -> tensor<2x8xf32> // <- here
  return %r : tensor<2x8xf32>
}
