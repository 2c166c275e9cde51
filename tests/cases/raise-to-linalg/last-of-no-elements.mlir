// Without columns, %r is %o, which the bufferizer would not copy for a body that ignores it.
// action: raise-to-linalg {}
// expect: apply
func.func @kernel(%a: tensor<4x?xi32>, %o: tensor<4xi32>) -> (tensor<4xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c1 : tensor<4x?xi32>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %o) -> tensor<4xi32> { // <- here
    %q = scf.for %j = %c0 to %n step %c1 iter_args(%u = %t) -> tensor<4xi32> {
      %v = tensor.extract %a[%i, %j] : tensor<4x?xi32>
      %w = tensor.insert %v into %u[%i] : tensor<4xi32>
      scf.yield %w : tensor<4xi32>
    }
    scf.yield %q : tensor<4xi32>
  }
  %x = tensor.extract %o[%c0] : tensor<4xi32>
  return %r, %x : tensor<4xi32>, i32
}
