// manual
// Only the divisors that serve a whole row get a reciprocal.
// action: approximate-math
// expect: apply
func.func @kernel(%x: tensor<3x8xf32>, %totals: tensor<3xf32>, %out: tensor<3x8xf32>) -> tensor<3x8xf32> {
  %three = arith.constant 3.0 : f32
  // The only op.
  %y = linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %totals : tensor<3x8xf32>, tensor<3xf32>) outs(%out : tensor<3x8xf32>) {
  ^bb0(%e: f32, %total: f32, %old: f32):
    %share = arith.divf %e, %total : f32
    %third = arith.divf %share, %three : f32
    %ratio = arith.divf %third, %old : f32
    // Weigh it.
    %weighted = arith.mulf %ratio, %e : f32
    %rest = arith.subf %old, %weighted : f32
    linalg.yield %rest : f32
  } -> tensor<3x8xf32>
  return %y : tensor<3x8xf32>
}
