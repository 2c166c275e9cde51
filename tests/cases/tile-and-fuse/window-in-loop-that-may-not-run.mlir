// If %o has no columns, %a may be empty, so its slice stays in the inner loop.
// action: tile-and-fuse {"sizes": [2, 2]}
// expect: apply
// run: 0, _, 4x0
// run: 6, _, 4x3
func.func @f(%a: tensor<?xf32>, %f: tensor<3xf32>, %o: tensor<?x?xf32>) -> (tensor<?x?xf32>) {
  %p = linalg.square ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.generic {indexing_maps=[affine_map<(i,j,k)->(i+k)>, affine_map<(i,j,k)->(k)>, affine_map<(i,j,k)->(i,j)>], iterator_types=["parallel", "parallel", "reduction"]} // <- here
   ins(%p, %f : tensor<?xf32>, tensor<3xf32>) outs(%o : tensor<?x?xf32>) {
  ^bb0(%x: f32, %k: f32, %y: f32):
    %m = arith.mulf %x, %k : f32
    %s2 = arith.addf %m, %y : f32
    linalg.yield %s2 : f32
  } -> (tensor<?x?xf32>)
  return %r : tensor<?x?xf32>
}
