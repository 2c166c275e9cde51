// action: vectorize
// expect: apply
func.func @kernel(%x: tensor<3x7xf32>, %pad: f32) -> tensor<2x3x4xf32> {
  %empty = tensor.empty() : tensor<2x3x4xf32>
  %panels = linalg.pack %x padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4] // <- here
      into %empty : tensor<3x7xf32> -> tensor<2x3x4xf32>
  return %panels : tensor<2x3x4xf32>
}
