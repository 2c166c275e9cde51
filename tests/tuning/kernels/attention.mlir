// Two products share a batch.
// gives: vector.outerproduct
// gives: math.fma
func.func @kernel(%q: tensor<2x16x8xf32>, %k: tensor<2x16x8xf32>, %v: tensor<2x16x8xf32>, %out: tensor<2x16x8xf32>) -> tensor<2x16x8xf32> {
  %zero = arith.constant 0.0 : f32
  %square = tensor.empty() : tensor<2x16x16xf32>
  %scores_init = linalg.fill ins(%zero : f32) outs(%square : tensor<2x16x16xf32>) -> tensor<2x16x16xf32>
  %scores = linalg.batch_matmul
      indexing_maps = [affine_map<(h, m, n, k) -> (h, m, k)>, affine_map<(h, m, n, k) -> (h, n, k)>, affine_map<(h, m, n, k) -> (h, m, n)>]
      ins(%q, %k : tensor<2x16x8xf32>, tensor<2x16x8xf32>) outs(%scores_init : tensor<2x16x16xf32>) -> tensor<2x16x16xf32>
  %lowest = arith.constant 0xFF800000 : f32
  %row = tensor.empty() : tensor<2x16xf32>
  %scratch = tensor.empty() : tensor<2x16x16xf32>
  %max_init = linalg.fill ins(%lowest : f32) outs(%row : tensor<2x16xf32>) -> tensor<2x16xf32>
  %max = linalg.generic {
      indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>, affine_map<(h, i, j) -> (h, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%scores : tensor<2x16x16xf32>) outs(%max_init : tensor<2x16xf32>) {
  ^bb0(%s: f32, %top: f32):
    %new = arith.maximumf %s, %top : f32
    linalg.yield %new : f32
  } -> tensor<2x16xf32>
  // Subtracting the maximum keeps exp in range.
  %exp = linalg.generic {
      indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>, affine_map<(h, i, j) -> (h, i)>, affine_map<(h, i, j) -> (h, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%scores, %max : tensor<2x16x16xf32>, tensor<2x16xf32>) outs(%scratch : tensor<2x16x16xf32>) {
  ^bb0(%s: f32, %top: f32, %unused: f32):
    %d = arith.subf %s, %top : f32
    %e = math.exp %d : f32
    linalg.yield %e : f32
  } -> tensor<2x16x16xf32>
  %sum_init = linalg.fill ins(%zero : f32) outs(%row : tensor<2x16xf32>) -> tensor<2x16xf32>
  %sum = linalg.generic {
      indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>, affine_map<(h, i, j) -> (h, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%exp : tensor<2x16x16xf32>) outs(%sum_init : tensor<2x16xf32>) {
  ^bb0(%e: f32, %total: f32):
    %new = arith.addf %e, %total : f32
    linalg.yield %new : f32
  } -> tensor<2x16xf32>
  %weights = linalg.generic {
      indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>, affine_map<(h, i, j) -> (h, i)>, affine_map<(h, i, j) -> (h, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%exp, %sum : tensor<2x16x16xf32>, tensor<2x16xf32>) outs(%scratch : tensor<2x16x16xf32>) {
  ^bb0(%e: f32, %total: f32, %unused: f32):
    %p = arith.divf %e, %total : f32
    linalg.yield %p : f32
  } -> tensor<2x16x16xf32>
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<2x16x8xf32>) -> tensor<2x16x8xf32>
  %y = linalg.batch_matmul ins(%weights, %v : tensor<2x16x16xf32>, tensor<2x16x8xf32>) outs(%init : tensor<2x16x8xf32>) -> tensor<2x16x8xf32>
  return %y : tensor<2x16x8xf32>
}
