#each = affine_map<(row, col) -> (row, col)>
#column = affine_map<(row, col) -> (col)>

// Half of relu(x * w + bias), gated by tanh(x).
func.func @gated(%x: tensor<16x64xf32>, %w: tensor<64x64xf32>, %bias: tensor<64xf32>) -> tensor<16x64xf32> {
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 5.000000e-01 : f32
  %empty = tensor.empty() : tensor<16x64xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<16x64xf32>) -> tensor<16x64xf32>
  %product = linalg.matmul ins(%x, %w : tensor<16x64xf32>, tensor<64x64xf32>)
      outs(%zeros : tensor<16x64xf32>) -> tensor<16x64xf32>
  %result = linalg.generic {indexing_maps = [#each, #column, #each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias, %x : tensor<16x64xf32>, tensor<64xf32>, tensor<16x64xf32>) outs(%empty : tensor<16x64xf32>) {
  ^bb0(%p: f32, %b: f32, %in: f32, %out: f32):
    %sum = arith.addf %p, %b : f32
    // NaN stays NaN.
    %positive = arith.maximumf %sum, %zero : f32
    %tanh = math.tanh %in : f32
    %gated = arith.mulf %positive, %tanh : f32
    %scaled = arith.mulf %gated, %scale : f32
    linalg.yield %scaled : f32
  } -> tensor<16x64xf32>
  return %result : tensor<16x64xf32>
}
