// The terms keep their order, and the new ones are masked.
// action: pack {"sizes": [2, 4]}
// expect: apply
func.func @kernel(%x: tensor<3x10xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  // Along the rows.
  %r = linalg.generic { // <- here
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x10xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%e: i32, %acc: i32):
    %twice = arith.addi %acc, %acc : i32
    %new = arith.addi %twice, %e : i32
    linalg.yield %new : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
