// The reductions run across the rows.
// gives: vector.multi_reduction
func.func @kernel(%x: tensor<30x40xf32>, %out: tensor<30x40xf32>) -> tensor<30x40xf32> {
  %y = linalg.softmax dimension(0) ins(%x : tensor<30x40xf32>) outs(%out : tensor<30x40xf32>) -> tensor<30x40xf32>
  return %y : tensor<30x40xf32>
}
