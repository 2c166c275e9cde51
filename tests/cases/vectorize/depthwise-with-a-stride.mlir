// action: vectorize
// expect: apply
func.func @kernel(%image: tensor<1x1x8x8xf32>, %filter: tensor<1x2x8xf32>, %out: tensor<1x1x4x8xf32>) -> tensor<1x1x4x8xf32> {
  %y = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} // <- here
      ins(%image, %filter : tensor<1x1x8x8xf32>, tensor<1x2x8xf32>) outs(%out : tensor<1x1x4x8xf32>) -> tensor<1x1x4x8xf32>
  return %y : tensor<1x1x4x8xf32>
}
