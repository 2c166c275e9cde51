// The second iteration of the inner loop moves the masked lanes into the others.
// action: hoist-accumulator
// expect: refuse
func.func @kernel(%a: tensor<4x4x8xf32>, %c: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<8xf32>
  %mask = vector.create_mask %n : vector<8xi1>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %c) -> tensor<8xf32> { // <- here
    %acc = vector.transfer_read %t[%c0], %pad, %mask {in_bounds = [true]} : tensor<8xf32>, vector<8xf32>
    %sum:2 = scf.for %k = %c0 to %c4 step %c1 iter_args(%part = %acc, %last = %zeros) -> (vector<8xf32>, vector<8xf32>) {
      %row = vector.transfer_read %a[%i, %k, %c0], %pad {in_bounds = [true]} : tensor<4x4x8xf32>, vector<8xf32>
      %turned = vector.shuffle %last, %row [7, 6, 5, 4, 3, 2, 1, 8] : vector<8xf32>, vector<8xf32>
      %next = arith.addf %part, %turned : vector<8xf32>
      scf.yield %next, %next : vector<8xf32>, vector<8xf32>
    }
    %w = vector.transfer_write %sum#0, %t[%c0], %mask {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
    scf.yield %w : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
