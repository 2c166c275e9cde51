// An iteration makes the front of one result and the back of the other.
// action: fuse-consumer
// expect: refuse
func.func @kernel(%a: tensor<16xf32>, %o: tensor<16xf32>) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %r:2 = scf.for %i = %c0 to %c16 step %c8 iter_args(%s = %o, %u = %o) -> (tensor<16xf32>, tensor<16xf32>) {
    %t = tensor.extract_slice %a[%i] [8] [1] : tensor<16xf32> to tensor<8xf32>
    %n = arith.negf %t : tensor<8xf32>
    %m = arith.mulf %t, %t : tensor<8xf32>
    %s2 = tensor.insert_slice %n into %s[%i] [8] [1] : tensor<8xf32> into tensor<16xf32>
    %back = arith.subi %c8, %i : index
    %u2 = tensor.insert_slice %m into %u[%back] [8] [1] : tensor<8xf32> into tensor<16xf32>
    scf.yield %s2, %u2 : tensor<16xf32>, tensor<16xf32>
  }
  %e = tensor.empty() : tensor<16xf32>
  %p = linalg.add ins(%r#0, %r#1 : tensor<16xf32>, tensor<16xf32>) outs(%e : tensor<16xf32>) -> tensor<16xf32> // <- here
  return %p : tensor<16xf32>
}
