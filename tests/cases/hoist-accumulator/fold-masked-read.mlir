// The later read stands in a vector.mask.
// action: hoist-accumulator
// expect: apply
// run: _, 2
func.func @kernel(%t: tensor<8xf32>, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 0.0 : f32
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %r = scf.for %k = %c0 to %c3 step %c1 iter_args(%acc = %t) -> tensor<8xf32> { // <- here
    %v = vector.transfer_read %acc[%c0], %pad {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
    %w = arith.addf %v, %ones : vector<4xf32>
    %u = vector.transfer_write %w, %acc[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
    scf.yield %u : tensor<8xf32>
  }
  %mask = vector.create_mask %n : vector<4xi1>
  %x = vector.mask %mask { vector.transfer_read %r[%c0], %pad {in_bounds = [true]} : tensor<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %s = vector.reduction <add>, %x : vector<4xf32> into f32
  return %s : f32
}
