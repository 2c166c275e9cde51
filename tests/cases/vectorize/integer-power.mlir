// LLVM takes no vector of exponents.
// action: vectorize
// expect: either
func.func @kernel(%a0: tensor<4xf32>, %a1: i32, %a2: tensor<4xf32>) -> (tensor<4xf32>) {
  %r0 = linalg.generic { // <- here
    indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%a0, %a1 : tensor<4xf32>, i32) outs(%a2 : tensor<4xf32>) {
  ^bb0(%x0: f32, %x1: i32, %x2: f32):
    %s = math.fpowi %x0, %x1 : f32, i32
    linalg.yield %s : f32
  } -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}
