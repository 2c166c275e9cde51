// manual
// action: hoist-accumulator
// expect: apply
// run: _, _, 3
func.func @kernel(%rows: tensor<4x8xf32>, %start: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %sums = scf.for %i = %c0 to %n step %c1 iter_args(%t = %start) -> tensor<8xf32> { // <- here
    %row = vector.transfer_read %rows[%i, %c0], %zero {in_bounds = [true]} : tensor<4x8xf32>, vector<8xf32>
    %acc = vector.transfer_read %t[%c0], %zero {in_bounds = [true]} : tensor<8xf32>, vector<8xf32>
    %next = arith.addf %acc, %row : vector<8xf32>
    %updated = vector.transfer_write %next, %t[%c0] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
    scf.yield %updated : tensor<8xf32>
  }
  return %sums : tensor<8xf32>
}
