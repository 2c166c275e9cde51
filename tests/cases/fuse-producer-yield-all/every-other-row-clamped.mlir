// Tiles of one row, two rows apart. The clamp does not close the gaps.
// action: fuse-producer-yield-all
// expect: refuse
func.func @kernel(%in: tensor<4x8xf32>, %init: tensor<4x8xf32>) -> (tensor<4x8xf32>, tensor<4x8xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %empty = tensor.empty() : tensor<4x8xf32>
  %exp = linalg.exp ins(%in : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  %copy = scf.for %i = %c0 to %c4 step %c2 iter_args(%out = %init) -> tensor<4x8xf32> {
    %size = affine.min affine_map<(d0) -> (4 - d0, 1)>(%i)
    %row = tensor.extract_slice %exp[%i, 0] [%size, 8] [1, 1] : tensor<4x8xf32> to tensor<?x8xf32> // <- here
    %new = tensor.insert_slice %row into %out[%i, 0] [%size, 8] [1, 1] : tensor<?x8xf32> into tensor<4x8xf32>
    scf.yield %new : tensor<4x8xf32>
  }
  return %copy, %exp : tensor<4x8xf32>, tensor<4x8xf32>
}
