// The index of the last loop has the shape of the result, yet is a term to reduce.
// action: vectorize
// expect: apply
func.func @kernel(%a: tensor<4x4xi32>, %o: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a : tensor<4x4xi32>) outs(%o : tensor<4xi32>) { // <- here
  ^bb0(%x: i32, %acc: i32):
    %k = linalg.index 1 : index
    %term = arith.index_cast %k : index to i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
