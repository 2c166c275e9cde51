// A named op with one row and a dynamic depth.
// action: drop-unit-dims {"via": "slice"}
// expect: apply
// run: 1x5, 5x3, _
func.func @kernel(%x: tensor<1x?xf32>, %w: tensor<?x3xf32>, %bias: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %y = linalg.matmul ins(%x, %w : tensor<1x?xf32>, tensor<?x3xf32>) outs(%bias : tensor<1x3xf32>) -> tensor<1x3xf32> // <- here
  return %y : tensor<1x3xf32>
}
