#each = affine_map<(row, col) -> (row, col)>
#column = affine_map<(row, col) -> (col)>

// Half of relu(x * w + bias), gated by tanh(x).
func.func @gated(%x: tensor<16x64xf32>, %w: tensor<64x64xf32>, %bias: tensor<64xf32>) -> tensor<16x64xf32> {
  %zero = arith.constant 0.0 : f32
  %half = arith.constant dense<0.5> : tensor<16x64xf32>
  %empty = tensor.empty() : tensor<16x64xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<16x64xf32>) -> tensor<16x64xf32>
  %product = linalg.matmul ins(%x, %w : tensor<16x64xf32>, tensor<64x64xf32>)
      outs(%zeros : tensor<16x64xf32>) -> tensor<16x64xf32>
  %biased = linalg.generic {indexing_maps = [#each, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<16x64xf32>, tensor<64xf32>) outs(%empty : tensor<16x64xf32>) {
  ^bb0(%p: f32, %b: f32, %out: f32):
    %sum = arith.addf %p, %b : f32
    linalg.yield %sum : f32
  } -> tensor<16x64xf32>
  %relu = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%biased : tensor<16x64xf32>) outs(%empty : tensor<16x64xf32>) {
  ^bb0(%in: f32, %out: f32):
    // NaN stays NaN.
    %positive = arith.maximumf %in, %zero : f32
    linalg.yield %positive : f32
  } -> tensor<16x64xf32>
  %gate = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<16x64xf32>) outs(%empty : tensor<16x64xf32>) {
  ^bb0(%in: f32, %out: f32):
    %tanh = math.tanh %in : f32
    linalg.yield %tanh : f32
  } -> tensor<16x64xf32>
  %result = linalg.generic {indexing_maps = [#each, #each, #each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%relu, %gate, %half : tensor<16x64xf32>, tensor<16x64xf32>, tensor<16x64xf32>) outs(%empty : tensor<16x64xf32>) {
  ^bb0(%r: f32, %g: f32, %scale: f32, %out: f32):
    %gated = arith.mulf %r, %g : f32
    %scaled = arith.mulf %gated, %scale : f32
    linalg.yield %scaled : f32
  } -> tensor<16x64xf32>
  return %result : tensor<16x64xf32>
}
