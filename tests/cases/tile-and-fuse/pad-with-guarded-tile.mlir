// A tile may hold only padding, so the tiled pad stands in an scf.if.
// action: tile-and-fuse {"sizes": [2, 2]}
// expect: apply
func.func @kernel(%a: tensor<2x?xf32>, %value: f32) -> tensor<5x?xf32> {
  %squares = linalg.square ins(%a : tensor<2x?xf32>) outs(%a : tensor<2x?xf32>) -> tensor<2x?xf32>
  %padded = tensor.pad %squares low[1, 0] high[2, 3] { // <- here
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<2x?xf32> to tensor<5x?xf32>
  return %padded : tensor<5x?xf32>
}
