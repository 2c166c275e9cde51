// manual
// action: generalize
// expect: apply
func.func @kernel(%m: tensor<4x6xf32>, %v: tensor<6xf32>, %bias: tensor<4xf32>) -> tensor<4xf32> {
  // One dot product a row.
  %y = linalg.matvec ins(%m, %v : tensor<4x6xf32>, tensor<6xf32>) outs(%bias : tensor<4xf32>) -> tensor<4xf32> // <- here
  return %y : tensor<4xf32>
}
