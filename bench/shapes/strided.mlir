// A convolution with a stride of 2.
// peer: convolution 65 48 3 2 96
func.func @kernel(%image: tensor<1x65x65x48xf32>, %filter: tensor<3x3x48x96xf32>, %out: tensor<1x32x32x96xf32>) -> tensor<1x32x32x96xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<1x32x32x96xf32>) -> tensor<1x32x32x96xf32>
  %y = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>}
      ins(%image, %filter : tensor<1x65x65x48xf32>, tensor<3x3x48x96xf32>) outs(%init : tensor<1x32x32x96xf32>) -> tensor<1x32x32x96xf32>
  return %y : tensor<1x32x32x96xf32>
}
