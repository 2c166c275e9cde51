// A named op is written out first.
// action: approximate-math
// expect: apply
func.func @kernel(%x: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  // The only op.
  %y = linalg.exp ins(%x : tensor<8xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32> // <- here
  return %y : tensor<8xf32>
}
