// manual
// action: tile {"sizes": [4]}
// expect: apply
func.func @kernel(%a: tensor<8x6xf32>, %out: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.square ins(%a : tensor<8x6xf32>) outs(%out : tensor<8x6xf32>) -> tensor<8x6xf32> // <- here
  return %r : tensor<8x6xf32>
}
