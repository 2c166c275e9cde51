// Each slice is as large as an inner tile, but straddles two.
// action: fuse-producer
// expect: apply
func.func @kernel(%packed: tensor<4x4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c12 = arith.constant 12 : index
  %empty = tensor.empty() : tensor<16xi32>
  %flat = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %empty : tensor<4x4xi32> -> tensor<16xi32>
  %sum = scf.for %i = %c1 to %c12 step %c4 iter_args(%acc = %init) -> (tensor<4xi32>) {
    %window = tensor.extract_slice %flat[%i] [4] [1] : tensor<16xi32> to tensor<4xi32> // <- here
    %next = arith.addi %acc, %window : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %sum : tensor<4xi32>
}
