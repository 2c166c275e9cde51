// The odd elements are never visited.
// action: fuse-producer-yield-all
// expect: refuse
func.func @kernel(%a: tensor<8xf32>, %b: tensor<8xf32>, %start: tensor<4xf32>) -> (tensor<4xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %empty = tensor.empty() : tensor<8xf32>
  %product = linalg.mul ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  // Add up neighbouring pairs.
  %pairs = scf.for %phase = %c0 to %c1 step %c1 iter_args(%acc = %start) -> (tensor<4xf32>) {
    %every_other = tensor.extract_slice %product[%phase] [4] [2] // <- here
        : tensor<8xf32> to tensor<4xf32>
    %next = linalg.add ins(%acc, %every_other : tensor<4xf32>, tensor<4xf32>) outs(%acc : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %pairs, %product : tensor<4xf32>, tensor<8xf32>
}
