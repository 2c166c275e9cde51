// A tile reads 9 elements, three inner tiles' worth, but starts at a multiple of 8.
// action: tile-and-fuse {"sizes": [8]}
// expect: apply
func.func @kernel(%packed: tensor<8x3xi32>, %taps: tensor<2xi32>, %init: tensor<23xi32>) -> tensor<23xi32> {
  %empty = tensor.empty() : tensor<24xi32>
  %flat = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [3] into %empty : tensor<8x3xi32> -> tensor<24xi32>
  %r = linalg.conv_1d ins(%flat, %taps : tensor<24xi32>, tensor<2xi32>) outs(%init : tensor<23xi32>) -> tensor<23xi32> // <- here
  return %r : tensor<23xi32>
}
