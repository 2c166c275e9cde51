// The sum is kept in the element that it goes to.
// action: raise-to-linalg
// expect: apply
func.func @kernel(%a: tensor<4x6xf32>, %x: tensor<6xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %zero = arith.constant 0.0 : f32
  %y = scf.for %i = %c0 to %c4 step %c1 iter_args(%rows = %out) -> tensor<4xf32> { // <- here
    %dot = scf.for %j = %c0 to %c6 step %c1 iter_args(%acc = %zero) -> f32 {
      %weight = tensor.extract %a[%i, %j] : tensor<4x6xf32>
      %input = tensor.extract %x[%j] : tensor<6xf32>
      %product = arith.mulf %weight, %input : f32
      %sum = arith.addf %acc, %product : f32
      scf.yield %sum : f32
    }
    %relu = arith.maximumf %dot, %zero : f32
    %next = tensor.insert %relu into %rows[%i] : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %y : tensor<4xf32>
}
