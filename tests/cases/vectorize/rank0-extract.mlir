// The body reads a rank-0 tensor.
// action: vectorize
// expect: either
func.func @kernel(%x: tensor<8xf32>, %g: tensor<f32>) -> tensor<8xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%x : tensor<8xf32>) outs(%e : tensor<8xf32>) { // <- here
  ^bb0(%v: f32, %o: f32):
    %s = tensor.extract %g[] : tensor<f32>
    %m = arith.mulf %v, %s : f32
    linalg.yield %m : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
