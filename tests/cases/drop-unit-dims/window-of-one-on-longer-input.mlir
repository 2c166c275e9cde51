// Without the window, the input would seem to give the loop its size.
// action: drop-unit-dims
// expect: apply
func.func @kernel(%signal: tensor<9xf32>, %tap: tensor<1xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %y = linalg.conv_1d ins(%signal, %tap : tensor<9xf32>, tensor<1xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32> // <- here
  return %y : tensor<8xf32>
}
