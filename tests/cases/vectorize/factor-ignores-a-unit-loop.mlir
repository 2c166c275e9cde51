// As a vector.contract, only one operand would have the second loop.
// action: vectorize
// expect: apply
func.func @kernel(%a: tensor<4x1xi32>, %v: tensor<4xi32>, %o: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(k, l) -> (k, l)>, affine_map<(k, l) -> (k)>, affine_map<(k, l) -> ()>], iterator_types = ["reduction", "reduction"]} // <- here
      ins(%a, %v : tensor<4x1xi32>, tensor<4xi32>) outs(%o : tensor<i32>) {
  ^bb0(%x: i32, %y: i32, %acc: i32):
    %product = arith.muli %x, %y : i32
    %sum = arith.addi %acc, %product : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
