// The columns are the pixels of a row.
// gives: vector.transfer_read
func.func @kernel(%image: tensor<1x3x6x11xf32>, %filter: tensor<5x3x3x3xf32>, %out: tensor<1x5x4x9xf32>) -> tensor<1x5x4x9xf32> {
  %y = linalg.conv_2d_nchw_fchw ins(%image, %filter : tensor<1x3x6x11xf32>, tensor<5x3x3x3xf32>) outs(%out : tensor<1x5x4x9xf32>) -> tensor<1x5x4x9xf32>
  return %y : tensor<1x5x4x9xf32>
}
