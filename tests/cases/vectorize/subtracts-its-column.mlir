// All loops are parallel, so the index is no term to reduce.
// action: vectorize
// expect: apply
func.func @kernel(%o: tensor<3x4xi32>) -> tensor<3x4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%o : tensor<3x4xi32>) { // <- here
  ^bb0(%old: i32):
    %j = linalg.index 1 : index
    %column = arith.index_cast %j : index to i32
    %new = arith.subi %old, %column : i32
    linalg.yield %new : i32
  } -> tensor<3x4xi32>
  return %r : tensor<3x4xi32>
}
