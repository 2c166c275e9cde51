// action: vectorize
// expect: refuse
func.func @kernel(%x: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<8xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32> // <- here
  return %r : tensor<8xf32>
}
