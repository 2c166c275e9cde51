// Upstream has no masks for this convolution.
// action: vectorize {"sizes": [4, 4]}
// expect: apply
func.func @kernel(%x: tensor<5xf32>, %w: tensor<3xf32>, %o: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<5xf32>, tensor<3xf32>) outs(%o : tensor<3xf32>) -> tensor<3xf32> // <- here
  return %r : tensor<3xf32>
}
