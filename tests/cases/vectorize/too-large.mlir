// action: vectorize
// expect: refuse
func.func @kernel(%a: tensor<512x512xf32>) -> tensor<512x512xf32> {
  %r = linalg.square ins(%a : tensor<512x512xf32>) outs(%a : tensor<512x512xf32>) -> tensor<512x512xf32> // <- here
  return %r : tensor<512x512xf32>
}
