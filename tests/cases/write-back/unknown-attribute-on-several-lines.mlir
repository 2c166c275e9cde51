// action: tile {"sizes": [2]}
// expect: apply
func.func @kernel(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.square // <- here
      {hint = #acme.hint<
      "wide", 2>} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
