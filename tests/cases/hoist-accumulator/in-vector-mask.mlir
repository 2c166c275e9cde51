// The transfers are masked as upstream's vectorizer leaves them.
// action: hoist-accumulator
// expect: apply
func.func @kernel(%init: tensor<3xf32>, %term: vector<4xf32>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %mask = vector.create_mask %c3 : vector<4xi1>
  %r = scf.for %k = %c0 to %c3 step %c1 iter_args(%acc = %init) -> tensor<3xf32> { // <- here
    %old = vector.mask %mask { vector.transfer_read %acc[%c0], %zero : tensor<3xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    %sum = arith.addf %old, %term : vector<4xf32>
    %next = vector.mask %mask { vector.transfer_write %sum, %acc[%c0] : vector<4xf32>, tensor<3xf32> } : vector<4xi1> -> tensor<3xf32>
    scf.yield %next : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
