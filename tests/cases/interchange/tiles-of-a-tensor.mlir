// Each iteration updates its own element of the carried tensor.
// action: interchange
// expect: apply
func.func @kernel(%start: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %all = scf.for %i = %c0 to %c4 step %c1 iter_args(%outer = %start) -> tensor<4x6xf32> { // <- here
    // The columns.
    %line = scf.for %j = %c0 to %c6 step %c1 iter_args(%t = %outer) -> tensor<4x6xf32> {
      %x = tensor.extract %t[%i, %j] : tensor<4x6xf32>
      %y = arith.negf %x : f32
      %next = tensor.insert %y into %t[%i, %j] : tensor<4x6xf32>
      scf.yield %next : tensor<4x6xf32>
    }
    scf.yield %line : tensor<4x6xf32>
  }
  return %all : tensor<4x6xf32>
}
