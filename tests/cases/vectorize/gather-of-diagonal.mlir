// The constants of a gather are named for their roles.
// action: vectorize
// expect: apply
func.func @f(%a: tensor<4x4xf32>, %o: tensor<4xf32>) -> (tensor<4xf32>) {
  %r = linalg.generic {indexing_maps=[affine_map<(i)->(i)>], iterator_types=["parallel"]} // <- here
    outs(%o : tensor<4xf32>) {
  ^bb0(%y: f32):
    %j = linalg.index 0 : index
    %m = tensor.extract %a[%j,%j] : tensor<4x4xf32>
    linalg.yield %m : f32
  } -> (tensor<4xf32>)
  return %r : tensor<4xf32>
}
