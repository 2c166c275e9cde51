// One sum of any length.
// gives: vector.deinterleave
// run: 1000x3, _
func.func @kernel(%x: tensor<?x3xf64>, %start: tensor<f64>) -> tensor<f64> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x3xf64> into tensor<?xf64>
  %sum = linalg.dot ins(%flat, %flat : tensor<?xf64>, tensor<?xf64>) outs(%start : tensor<f64>) -> tensor<f64>
  return %sum : tensor<f64>
}
