// The pack goes in the outermost loop that it depends on, and into a buffer of its own size.
// action: tile-and-fuse {"sizes": [2, 1], "order": [1, 0]}
// expect: apply
func.func @kernel(%a: tensor<6x5xf32>, %b: tensor<5x8xf32>, %out: tensor<6x2x4xf32>) -> tensor<6x2x4xf32> {
  %buffer = tensor.empty() : tensor<2x5x4xf32>
  %packed = linalg.pack %b outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4] into %buffer : tensor<5x8xf32> -> tensor<2x5x4xf32>
  %product = linalg.contract // <- here
      indexing_maps = [affine_map<(m, p, n, k) -> (m, k)>, affine_map<(m, p, n, k) -> (p, k, n)>, affine_map<(m, p, n, k) -> (m, p, n)>]
      ins(%a, %packed : tensor<6x5xf32>, tensor<2x5x4xf32>) outs(%out : tensor<6x2x4xf32>) -> tensor<6x2x4xf32>
  return %product : tensor<6x2x4xf32>
}
