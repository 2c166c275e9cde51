// The row may be empty.
// action: split-reduction {"factor": 4}
// expect: apply
func.func @kernel(%x: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  // Along the rows.
  %r = linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%e: i32, %acc: i32):
    %new = arith.minsi %e, %acc : i32
    linalg.yield %new : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
