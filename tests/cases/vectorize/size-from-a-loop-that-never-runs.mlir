// The loop's bounds are reversed, so %size is 8.
// action: vectorize
// expect: either
func.func @kernel(%a: tensor<8xi32>) -> tensor<?xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c8 = arith.constant 8 : index
  %size = scf.for %i = %c6 to %c2 step %c1 iter_args(%count = %c8) -> index {
    %next = arith.addi %count, %c1 : index
    scf.yield %next : index
  }
  %part = tensor.extract_slice %a[0] [%size] [1] : tensor<8xi32> to tensor<?xi32>
  %r = linalg.mul ins(%part, %part : tensor<?xi32>, tensor<?xi32>) outs(%part : tensor<?xi32>) -> tensor<?xi32> // <- here
  return %r : tensor<?xi32>
}
