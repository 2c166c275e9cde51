// action: vectorize
// expect: apply
func.func @kernel(%tiles: tensor<2x2x2x4xf32>, %out: tensor<3x7xf32>) -> tensor<3x7xf32> {
  %r = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %out : tensor<2x2x2x4xf32> -> tensor<3x7xf32> // <- here
  return %r : tensor<3x7xf32>
}
