// The right-hand side is transposed, and the product is spelled out.
// peer: matmul 1 384 640 448 transposed
func.func @kernel(%a: tensor<384x448xf32>, %b: tensor<640x448xf32>, %out: tensor<384x640xf32>) -> tensor<384x640xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%out : tensor<384x640xf32>) -> tensor<384x640xf32>
  %product = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<384x448xf32>, tensor<640x448xf32>) outs(%init : tensor<384x640xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %term = arith.mulf %x, %y : f32
    %new = arith.addf %sum, %term : f32
    linalg.yield %new : f32
  } -> tensor<384x640xf32>
  return %product : tensor<384x640xf32>
}
