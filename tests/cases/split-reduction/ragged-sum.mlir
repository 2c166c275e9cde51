// manual
// The lanes do not divide the row, and the init counts once.
// action: split-reduction {"factor": 4}
// expect: apply
func.func @kernel(%x: tensor<3x10xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x10xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%e: i32, %acc: i32):
    // Fold the element in.
    %new = arith.addi %acc, %e : i32
    linalg.yield %new : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
