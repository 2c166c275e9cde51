// Upstream takes no map with more results than loops.
// action: vectorize
// expect: apply
func.func @kernel(%a0: tensor<1x1x4xf32>, %a1: tensor<3x4xf32>) -> (tensor<3x4xf32>) {
  %r0 = linalg.generic { // <- here
    indexing_maps = [affine_map<(d0,d1) -> (0,0,d1)>, affine_map<(d0,d1) -> (d0,d1)>], iterator_types = ["parallel", "parallel"]}
    ins(%a0 : tensor<1x1x4xf32>) outs(%a1 : tensor<3x4xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.addf %x0, %x1 : f32
    linalg.yield %s : f32
  } -> (tensor<3x4xf32>)
  return %r0 : tensor<3x4xf32>
}
