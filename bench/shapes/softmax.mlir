// A softmax spelled out in named ops.
// peer: softmax 640 1500
func.func @kernel(%x: tensor<640x1500xf32>, %out: tensor<640x1500xf32>) -> tensor<640x1500xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %row = tensor.empty() : tensor<640xf32>
  %whole = tensor.empty() : tensor<640x1500xf32>
  %max_init = linalg.fill ins(%lowest : f32) outs(%row : tensor<640xf32>) -> tensor<640xf32>
  %max = linalg.reduce { arith.maximumf } ins(%x : tensor<640x1500xf32>) outs(%max_init : tensor<640xf32>) dimensions = [1]
  %tops = linalg.broadcast ins(%max : tensor<640xf32>) outs(%whole : tensor<640x1500xf32>) dimensions = [1]
  %shifted = linalg.sub ins(%x, %tops : tensor<640x1500xf32>, tensor<640x1500xf32>) outs(%whole : tensor<640x1500xf32>) -> tensor<640x1500xf32>
  %exp = linalg.exp ins(%shifted : tensor<640x1500xf32>) outs(%whole : tensor<640x1500xf32>) -> tensor<640x1500xf32>
  %sum_init = linalg.fill ins(%zero : f32) outs(%row : tensor<640xf32>) -> tensor<640xf32>
  %sum = linalg.reduce { arith.addf } ins(%exp : tensor<640x1500xf32>) outs(%sum_init : tensor<640xf32>) dimensions = [1]
  %totals = linalg.broadcast ins(%sum : tensor<640xf32>) outs(%whole : tensor<640x1500xf32>) dimensions = [1]
  %weights = linalg.div ins(%exp, %totals : tensor<640x1500xf32>, tensor<640x1500xf32>) outs(%out : tensor<640x1500xf32>) -> tensor<640x1500xf32>
  return %weights : tensor<640x1500xf32>
}
