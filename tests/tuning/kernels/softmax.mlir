// Named ops, with a ragged row.
// gives: math.fma
// gives: vector.deinterleave
func.func @kernel(%x: tensor<6x70xf32>, %out: tensor<6x70xf32>) -> tensor<6x70xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %row = tensor.empty() : tensor<6xf32>
  %whole = tensor.empty() : tensor<6x70xf32>
  %max_init = linalg.fill ins(%lowest : f32) outs(%row : tensor<6xf32>) -> tensor<6xf32>
  %max = linalg.reduce { arith.maximumf } ins(%x : tensor<6x70xf32>) outs(%max_init : tensor<6xf32>) dimensions = [1]
  %tops = linalg.broadcast ins(%max : tensor<6xf32>) outs(%whole : tensor<6x70xf32>) dimensions = [1]
  %shifted = linalg.sub ins(%x, %tops : tensor<6x70xf32>, tensor<6x70xf32>) outs(%whole : tensor<6x70xf32>) -> tensor<6x70xf32>
  %exp = linalg.exp ins(%shifted : tensor<6x70xf32>) outs(%whole : tensor<6x70xf32>) -> tensor<6x70xf32>
  %sum_init = linalg.fill ins(%zero : f32) outs(%row : tensor<6xf32>) -> tensor<6xf32>
  %sum = linalg.reduce { arith.addf } ins(%exp : tensor<6x70xf32>) outs(%sum_init : tensor<6xf32>) dimensions = [1]
  %totals = linalg.broadcast ins(%sum : tensor<6xf32>) outs(%whole : tensor<6x70xf32>) dimensions = [1]
  %weights = linalg.div ins(%exp, %totals : tensor<6x70xf32>, tensor<6x70xf32>) outs(%out : tensor<6x70xf32>) -> tensor<6x70xf32>
  return %weights : tensor<6x70xf32>
}
