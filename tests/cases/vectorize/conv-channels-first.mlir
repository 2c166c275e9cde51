// action: vectorize
// expect: apply
func.func @kernel(%image: tensor<1x2x2x9xi8>, %filter: tensor<4x2x2x2xi8>, %out: tensor<1x4x1x8xi32>) -> tensor<1x4x1x8xi32> {
  %y = linalg.conv_2d_nchw_fchw ins(%image, %filter : tensor<1x2x2x9xi8>, tensor<4x2x2x2xi8>) // <- here
      outs(%out : tensor<1x4x1x8xi32>) -> tensor<1x4x1x8xi32>
  return %y : tensor<1x4x1x8xi32>
}
