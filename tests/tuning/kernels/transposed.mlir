// The panel needs a transposed copy.
// gives: vector.outerproduct
// gives: vector.interleave
func.func @kernel(%a: tensor<2x24x8xf32>, %b: tensor<2x16x8xf32>, %out: tensor<2x24x16xf32>) -> tensor<2x24x16xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<2x24x16xf32>) -> tensor<2x24x16xf32>
  %product = linalg.batch_matmul
      indexing_maps = [affine_map<(g, m, n, k) -> (g, m, k)>, affine_map<(g, m, n, k) -> (g, n, k)>, affine_map<(g, m, n, k) -> (g, m, n)>]
      ins(%a, %b : tensor<2x24x8xf32>, tensor<2x16x8xf32>) outs(%init : tensor<2x24x16xf32>) -> tensor<2x24x16xf32>
  return %product : tensor<2x24x16xf32>
}
