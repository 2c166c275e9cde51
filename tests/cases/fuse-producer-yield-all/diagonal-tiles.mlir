// Each dimension alone is covered, but only the diagonal blocks are visited.
// action: fuse-producer-yield-all
// expect: refuse
func.func @kernel(%a: tensor<4x4xf32>, %start: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<4x4xf32>) {
  %squares = linalg.square ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %trace = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %start) -> tensor<2x2xf32> {
    %block = tensor.extract_slice %squares[%i, %i] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2x2xf32> // <- here
    %next = arith.addf %acc, %block : tensor<2x2xf32>
    scf.yield %next : tensor<2x2xf32>
  }
  return %trace, %squares : tensor<2x2xf32>, tensor<4x4xf32>
}
