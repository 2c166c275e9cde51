// Another order might overflow, so the flag goes.
// action: split-reduction {"factor": 4}
// expect: apply
func.func @kernel(%x: tensor<3x8xi64>, %init: tensor<3xi64>) -> tensor<3xi64> {
  // Along the rows.
  %r = linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x8xi64>) outs(%init : tensor<3xi64>) {
  ^bb0(%e: i64, %acc: i64):
    %new = arith.addi %acc, %e overflow<nsw> : i64
    linalg.yield %new : i64
  } -> tensor<3xi64>
  return %r : tensor<3xi64>
}
