// manual
// action: drop-unit-dims
// expect: apply
func.func @kernel(%a: tensor<1x8xf32>, %out: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %r = linalg.generic { // <- here
      indexing_maps = [affine_map<(batch, i) -> (batch, i)>, affine_map<(batch, i) -> (batch, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x8xf32>) outs(%out : tensor<1x8xf32>) {
  ^bb0(%x: f32, %unused: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<1x8xf32>
  return %r : tensor<1x8xf32>
}
