// The refusal names the action that lifts it.
// action: approximate-math
// expect: refuse
func.func @kernel(%x: tensor<4xf32>) -> tensor<4xf32> {
  // The only op.
  %y = linalg.softmax dimension(0) ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32> // <- here
  return %y : tensor<4xf32>
}
