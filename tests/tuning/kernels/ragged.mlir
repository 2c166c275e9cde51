// Edges along both sides, and an op to follow.
// gives: vector.outerproduct
func.func @kernel(%a: tensor<13x9xf32>, %b: tensor<9x23xf32>, %bias: tensor<23xf32>, %out: tensor<13x23xf32>) -> tensor<13x23xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<13x23xf32>) -> tensor<13x23xf32>
  %product = linalg.matmul ins(%a, %b : tensor<13x9xf32>, tensor<9x23xf32>) outs(%init : tensor<13x23xf32>) -> tensor<13x23xf32>
  %relu = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<13x23xf32>, tensor<23xf32>) outs(%out : tensor<13x23xf32>) {
  ^bb0(%x: f32, %offset: f32, %unused: f32):
    %sum = arith.addf %x, %offset : f32
    %y = arith.maximumf %sum, %zero : f32
    linalg.yield %y : f32
  } -> tensor<13x23xf32>
  return %relu : tensor<13x23xf32>
}
