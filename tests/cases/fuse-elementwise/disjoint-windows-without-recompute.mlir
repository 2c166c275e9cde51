// One window holds each element of %p.
// action: fuse-elementwise {"recompute": false}
// expect: apply
func.func @f(%a: tensor<12xf32>, %f: tensor<3xf32>, %o: tensor<4xf32>) -> (tensor<4xf32>) {
  %p = linalg.exp ins(%a : tensor<12xf32>) outs(%a : tensor<12xf32>) -> tensor<12xf32>
  %r = linalg.generic {indexing_maps=[affine_map<(i,k)->(i*3+k)>, affine_map<(i,k)->(k)>, affine_map<(i,k)->(i)>], iterator_types=["parallel", "reduction"]} // <- here
   ins(%p, %f : tensor<12xf32>, tensor<3xf32>) outs(%o : tensor<4xf32>) {
  ^bb0(%x: f32, %k: f32, %y: f32):
    %m = arith.mulf %x, %k : f32
    %s2 = arith.addf %m, %y : f32
    linalg.yield %s2 : f32
  } -> (tensor<4xf32>)
  return %r : tensor<4xf32>
}
