// With no filters, the input need not be as wide as the output.
// action: drop-unit-dims
// expect: apply
// run: 1x7x2, 1x2x3, 1x5x3
// run: 1x3x2, 1x2x0, 1x5x0
func.func @kernel(%x: tensor<1x?x2xf32>, %w: tensor<1x2x?xf32>, %o: tensor<1x?x?xf32>) -> tensor<1x?x?xf32> {
  %r = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x?x2xf32>, tensor<1x2x?xf32>) outs(%o : tensor<1x?x?xf32>) -> tensor<1x?x?xf32> // <- here
  return %r : tensor<1x?x?xf32>
}
