// A longer window sees real elements, so it is masked.
// action: pad {"multiples": [0, 4, 0, 4]}
// expect: apply
func.func @kernel(%image: tensor<1x9x3xf32>, %filter: tensor<3x3x5xf32>, %out: tensor<1x3x5xf32>) -> tensor<1x3x5xf32> {
  %y = linalg.conv_1d_nwc_wcf {dilations = dense<1> : vector<1xi64>, strides = dense<2> : vector<1xi64>} // <- here
      ins(%image, %filter : tensor<1x9x3xf32>, tensor<3x3x5xf32>) outs(%out : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  return %y : tensor<1x3x5xf32>
}
