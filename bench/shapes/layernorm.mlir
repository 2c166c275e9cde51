// Long rows.
// peer: layernorm 150 2048
func.func @kernel(%x: tensor<150x2048xf32>, %gamma: tensor<2048xf32>, %beta: tensor<2048xf32>, %out: tensor<150x2048xf32>) -> tensor<150x2048xf32> {
  %zero = arith.constant 0.0 : f32
  %width = arith.constant 2048.0 : f32
  %epsilon = arith.constant 1.0e-5 : f32
  %row = tensor.empty() : tensor<150xf32>
  %init = linalg.fill ins(%zero : f32) outs(%row : tensor<150xf32>) -> tensor<150xf32>
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<150x2048xf32>) outs(%init : tensor<150xf32>) {
  ^bb0(%v: f32, %total: f32):
    %new = arith.addf %v, %total : f32
    linalg.yield %new : f32
  } -> tensor<150xf32>
  // Squared distances from the mean.
  %squares = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %sums : tensor<150x2048xf32>, tensor<150xf32>) outs(%init : tensor<150xf32>) {
  ^bb0(%v: f32, %total: f32, %acc: f32):
    %mean = arith.divf %total, %width : f32
    %d = arith.subf %v, %mean : f32
    %dd = arith.mulf %d, %d : f32
    %new = arith.addf %dd, %acc : f32
    linalg.yield %new : f32
  } -> tensor<150xf32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %sums, %squares, %gamma, %beta : tensor<150x2048xf32>, tensor<150xf32>, tensor<150xf32>, tensor<2048xf32>, tensor<2048xf32>) outs(%out : tensor<150x2048xf32>) {
  ^bb0(%v: f32, %total: f32, %spread: f32, %g: f32, %b: f32, %unused: f32):
    %mean = arith.divf %total, %width : f32
    %variance = arith.divf %spread, %width : f32
    %safe = arith.addf %variance, %epsilon : f32
    %scale = math.rsqrt %safe : f32
    %d = arith.subf %v, %mean : f32
    %unit = arith.mulf %d, %scale : f32
    %scaled = arith.mulf %unit, %g : f32
    %shifted = arith.addf %scaled, %b : f32
    linalg.yield %shifted : f32
  } -> tensor<150x2048xf32>
  return %y : tensor<150x2048xf32>
}
