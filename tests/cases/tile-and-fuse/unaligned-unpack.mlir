// Tiles of 3 cut through the packed tiles of 4, and the unpack is returned too.
// action: tile-and-fuse {"sizes": [3]}
// expect: apply
func.func @kernel(%packed: tensor<3x4xf32>, %out: tensor<10xf32>) -> (tensor<10xf32>, tensor<10xf32>) {
  %flat = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<3x4xf32> -> tensor<10xf32>
  %r = linalg.square ins(%flat : tensor<10xf32>) outs(%out : tensor<10xf32>) -> tensor<10xf32> // <- here
  return %r, %flat : tensor<10xf32>, tensor<10xf32>
}
