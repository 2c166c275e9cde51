// The stock passes do not lower this op on a 2-D vector.
// action: vectorize
// expect: either
func.func @kernel(%a0: tensor<2x4xi32>, %a1: tensor<2x4xi32>, %a2: tensor<2x4xi1>) -> (tensor<2x4xi32>, tensor<2x4xi1>) {
  %r0, %r1 = linalg.generic { // <- here
    indexing_maps = [affine_map<(d0,d1) -> (d0,d1)>, affine_map<(d0,d1) -> (d0,d1)>, affine_map<(d0,d1) -> (d0,d1)>], iterator_types = ["parallel", "parallel"]}
    ins(%a0 : tensor<2x4xi32>) outs(%a1, %a2 : tensor<2x4xi32>, tensor<2x4xi1>) {
  ^bb0(%x0: i32, %x1: i32, %x2: i1):
    %s, %c = arith.addui_extended %x0, %x1 : i32, i1
    linalg.yield %s, %c : i32, i1
  } -> (tensor<2x4xi32>, tensor<2x4xi1>)
  return %r0, %r1 : tensor<2x4xi32>, tensor<2x4xi1>
}
