// A transpose with ragged edges.
// peer: transpose 1200 900
func.func @kernel(%x: tensor<1200x900xf32>, %out: tensor<900x1200xf32>) -> tensor<900x1200xf32> {
  %y = linalg.transpose ins(%x : tensor<1200x900xf32>) outs(%out : tensor<900x1200xf32>) permutation = [1, 0]
  return %y : tensor<900x1200xf32>
}
