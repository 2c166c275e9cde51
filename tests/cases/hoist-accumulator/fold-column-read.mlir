// The later read must not take the vector of an overwritten column.
// action: hoist-accumulator
// expect: apply
func.func @kernel(%t: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 0.0 : f32
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %fives = arith.constant dense<5.0> : vector<4xf32>
  %a = vector.transfer_write %ones, %t[%c0, %c0] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xf32>, tensor<8x8xf32>
  %b = vector.transfer_write %fives, %a[%c1, %c0] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xf32>, tensor<8x8xf32>
  %r = scf.for %k = %c0 to %c3 step %c1 iter_args(%acc = %b) -> tensor<8x8xf32> { // <- here
    %v = vector.transfer_read %acc[%c0, %c0], %pad {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : tensor<8x8xf32>, vector<4xf32>
    %w = arith.addf %v, %v : vector<4xf32>
    %n = vector.transfer_write %w, %acc[%c0, %c0] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xf32>, tensor<8x8xf32>
    scf.yield %n : tensor<8x8xf32>
  }
  return %r : tensor<8x8xf32>
}
