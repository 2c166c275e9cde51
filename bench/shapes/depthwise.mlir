// A strided depthwise convolution.
// peer: convolution 113 64 3 2 0
func.func @kernel(%image: tensor<1x113x113x64xf32>, %filter: tensor<3x3x64xf32>, %out: tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32>
  %y = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>}
      ins(%image, %filter : tensor<1x113x113x64xf32>, tensor<3x3x64xf32>) outs(%init : tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32>
  return %y : tensor<1x56x56x64xf32>
}
