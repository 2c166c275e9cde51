// Each iteration of the nest updates a tile of its own.
// action: parallelize
// expect: apply
func.func @kernel(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c4 iter_args(%rows = %a) -> tensor<8x8xf32> { // <- here
    %row = scf.for %j = %c0 to %c8 step %c4 iter_args(%acc = %rows) -> tensor<8x8xf32> {
      %tile = tensor.extract_slice %acc[%i, %j] [4, 4] [1, 1] : tensor<8x8xf32> to tensor<4x4xf32>
      %twice = linalg.add ins(%tile, %tile : tensor<4x4xf32>, tensor<4x4xf32>) outs(%tile : tensor<4x4xf32>) -> tensor<4x4xf32>
      // Put it back.
      %next = tensor.insert_slice %twice into %acc[%i, %j] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<8x8xf32>
      scf.yield %next : tensor<8x8xf32>
    }
    scf.yield %row : tensor<8x8xf32>
  }
  return %r : tensor<8x8xf32>
}
