// Once bufferized, the second insert would read what the first wrote.
// action: parallelize
// expect: refuse
func.func @kernel(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r:2 = scf.for %i = %c0 to %c4 step %c2 iter_args(%p = %a, %q = %b) -> (tensor<4xf32>, tensor<4xf32>) { // <- here
    %x = tensor.extract_slice %p[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %y = tensor.extract_slice %q[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %p2 = tensor.insert_slice %y into %p[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    %q2 = tensor.insert_slice %x into %q[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %p2, %q2 : tensor<4xf32>, tensor<4xf32>
  }
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}
