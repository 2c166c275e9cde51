// Mixed precision, no channels.
// action: vectorize
// expect: either
func.func @kernel(%x: tensor<6xf16>, %w: tensor<3xf16>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<6xf16>, tensor<3xf16>) outs(%o : tensor<4xf32>) -> tensor<4xf32> // <- here
  return %r : tensor<4xf32>
}
