// The mask is made in the loop from the accumulator's sizes.
// action: hoist-accumulator
// expect: apply
func.func @kernel(%init: tensor<?xf32>, %term: vector<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %c3 step %c1 iter_args(%acc = %init) -> tensor<?xf32> { // <- here
    %size = tensor.dim %acc, %c0 : tensor<?xf32>
    %mask = vector.create_mask %size : vector<4xi1>
    %old = vector.transfer_read %acc[%c0], %zero, %mask {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    %sum = arith.addf %old, %term : vector<4xf32>
    %written = vector.transfer_write %sum, %acc[%c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    %next = tensor.insert_slice %written into %acc[0] [%size] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
