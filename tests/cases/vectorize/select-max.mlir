// A maximum written as compare and select.
// action: vectorize
// expect: either
func.func @kernel(%x: tensor<3x4xi32>, %o: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%x : tensor<3x4xi32>) outs(%o : tensor<3xi32>) { // <- here
  ^bb0(%v: i32, %a: i32):
    %c = arith.cmpi sgt, %v, %a : i32
    %s = arith.select %c, %v, %a : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
