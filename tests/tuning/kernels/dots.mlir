// Both inputs run along a long reduction.
// gives: vector.deinterleave
func.func @kernel(%a: tensor<5x70xf32>, %b: tensor<9x70xf32>, %bias: tensor<9xf32>, %out: tensor<5x9xf32>) -> tensor<5x9xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<5x9xf32>) -> tensor<5x9xf32>
  %product = linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<5x70xf32>, tensor<9x70xf32>) outs(%init : tensor<5x9xf32>) -> tensor<5x9xf32>
  %relu = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<5x9xf32>, tensor<9xf32>) outs(%out : tensor<5x9xf32>) {
  ^bb0(%x: f32, %offset: f32, %unused: f32):
    %sum = arith.addf %x, %offset : f32
    %y = arith.maximumf %sum, %zero : f32
    linalg.yield %y : f32
  } -> tensor<5x9xf32>
  return %relu : tensor<5x9xf32>
}
