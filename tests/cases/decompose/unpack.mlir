// The padding is cut off.
// action: decompose
// expect: apply
func.func @kernel(%x: tensor<2x3x2x4x2xi32>, %out: tensor<5x2x7xi32>) -> tensor<5x2x7xi32> {
  // The only op.
  %y = linalg.unpack %x outer_dims_perm = [2, 0, 1] inner_dims_pos = [2, 0] inner_tiles = [4, 2] // <- here
      into %out : tensor<2x3x2x4x2xi32> -> tensor<5x2x7xi32>
  return %y : tensor<5x2x7xi32>
}
