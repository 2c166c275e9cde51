// A 2-D convolution tiled to one output row and one filter row.
// action: vectorize
// expect: either
func.func @kernel(%x: tensor<1x1x6x2xf32>, %w: tensor<1x3x2x4xf32>, %o: tensor<1x1x4x4xf32>) -> tensor<1x1x4x4xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} // <- here
      ins(%x, %w : tensor<1x1x6x2xf32>, tensor<1x3x2x4xf32>) outs(%o : tensor<1x1x4x4xf32>) -> tensor<1x1x4x4xf32>
  return %r : tensor<1x1x4x4xf32>
}
