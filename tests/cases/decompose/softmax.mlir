// manual
// Along the first of two dynamic dimensions.
// action: decompose
// expect: apply
func.func @kernel(%x: tensor<?x?xf32>, %out: tensor<?x?xf32>) -> tensor<?x?xf32> {
  // The only op.
  %y = linalg.softmax {app.layer = 2} dimension(0) ins(%x : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32> // <- here
  return %y : tensor<?x?xf32>
}
