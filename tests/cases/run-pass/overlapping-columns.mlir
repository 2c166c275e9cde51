// Upstream takes the two writes for disjoint rows, and reads past the second.
// action: run-pass
// expect: apply
#column = affine_map<(d0, d1) -> (d0)>
func.func @kernel(%t: tensor<4x4xi32>, %u: vector<2xi32>, %v: vector<2xi32>) -> vector<2xi32> { // <- here
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %unused = arith.constant 2 : index
  %pad = arith.constant 0 : i32
  %a = vector.transfer_write %u, %t[%c0, %c0] {in_bounds = [true], permutation_map = #column} : vector<2xi32>, tensor<4x4xi32>
  %b = vector.transfer_write %v, %a[%c1, %c0] {in_bounds = [true], permutation_map = #column} : vector<2xi32>, tensor<4x4xi32>
  %r = vector.transfer_read %b[%c0, %c0], %pad {in_bounds = [true], permutation_map = #column} : tensor<4x4xi32>, vector<2xi32>
  return %r : vector<2xi32>
}
