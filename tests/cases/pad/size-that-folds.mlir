// One operand's size is a constant, but the types must still agree.
// action: pad {"multiples": [4]}
// expect: apply
func.func @f(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c5 = arith.constant 5 : index
  %c0 = arith.constant 0 : index
  %d = tensor.dim %a, %c0 : tensor<?x?xf32>
  %e = tensor.empty(%c5, %d) : tensor<?x?xf32>
  %r = linalg.transpose ins(%a : tensor<?x?xf32>) outs(%e : tensor<?x?xf32>) permutation = [1, 0] // <- here
  return %r : tensor<?x?xf32>
}
