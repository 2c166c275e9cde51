// The window is written out.
// gives: vector.transfer_read
func.func @kernel(%image: tensor<1x8x8x6xf32>, %filter: tensor<3x3x6xf32>, %out: tensor<1x6x6x6xf32>) -> tensor<1x6x6x6xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<1x6x6x6xf32>) -> tensor<1x6x6x6xf32>
  %y = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>}
      ins(%image, %filter : tensor<1x8x8x6xf32>, tensor<3x3x6xf32>) outs(%init : tensor<1x6x6x6xf32>) -> tensor<1x6x6x6xf32>
  return %y : tensor<1x6x6x6xf32>
}
