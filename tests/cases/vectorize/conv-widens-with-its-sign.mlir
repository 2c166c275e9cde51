// A strided convolution of bytes.
// action: vectorize
// expect: apply
func.func @kernel(%x: tensor<1x4x2xi8>, %w: tensor<2x2x3xi8>, %o: tensor<1x2x3xi32>) -> tensor<1x2x3xi32> {
  %r = linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} // <- here
      ins(%x, %w : tensor<1x4x2xi8>, tensor<2x2x3xi8>) outs(%o : tensor<1x2x3xi32>) -> tensor<1x2x3xi32>
  return %r : tensor<1x2x3xi32>
}
