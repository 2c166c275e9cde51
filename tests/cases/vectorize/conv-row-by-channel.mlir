// One input channel at a time, each tap of the window is an outer product.
// action: vectorize
// expect: apply
func.func @kernel(%image: tensor<1x1x6x1xf32>, %filter: tensor<1x3x1x8xf32>, %out: tensor<1x1x4x8xf32>) -> tensor<1x1x4x8xf32> {
  %y = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1x1x6x1xf32>, tensor<1x3x1x8xf32>) // <- here
      outs(%out : tensor<1x1x4x8xf32>) -> tensor<1x1x4x8xf32>
  return %y : tensor<1x1x4x8xf32>
}
