// Each tile has half of every inner tile.
// action: fuse-consumer
// expect: refuse
func.func @kernel(%a: tensor<4x4xf32>, %out: tensor<14xf32>) -> tensor<14xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %empty = tensor.empty() : tensor<4x4xf32>
  %packed = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %empty) -> (tensor<4x4xf32>) {
    %a_tile = tensor.extract_slice %a[0, %i] [4, 2] [1, 1] : tensor<4x4xf32> to tensor<4x2xf32>
    %scratch = tensor.extract_slice %acc[0, %i] [4, 2] [1, 1] : tensor<4x4xf32> to tensor<4x2xf32>
    %tile = linalg.negf ins(%a_tile : tensor<4x2xf32>) outs(%scratch : tensor<4x2xf32>) -> tensor<4x2xf32>
    %next = tensor.insert_slice %tile into %acc[0, %i] [4, 2] [1, 1] : tensor<4x2xf32> into tensor<4x4xf32>
    scf.yield %next : tensor<4x4xf32>
  }
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<4x4xf32> -> tensor<14xf32> // <- here
  return %r : tensor<14xf32>
}
