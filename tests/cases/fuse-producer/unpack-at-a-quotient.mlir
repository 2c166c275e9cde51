// The counter is a multiple of the inner tile, but the offset is not.
// action: fuse-producer
// expect: apply
func.func @kernel(%packed: tensor<4x4xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c12 = arith.constant 12 : index
  %empty = tensor.empty() : tensor<16xi32>
  %flat = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %empty : tensor<4x4xi32> -> tensor<16xi32>
  %sum = scf.for %i = %c0 to %c12 step %c4 iter_args(%acc = %init) -> (tensor<4xi32>) {
    %at = affine.apply affine_map<(i) -> (i floordiv 8)>(%i)
    %window = tensor.extract_slice %flat[%at] [4] [1] : tensor<16xi32> to tensor<4xi32> // <- here
    %next = arith.addi %acc, %window : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %sum : tensor<4xi32>
}
