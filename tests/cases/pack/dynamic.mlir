// Any size may be ragged.
// action: pack {"sizes": [2, 4, 3]}
// expect: apply
func.func @kernel(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  // The product.
  %product = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32> // <- here
  return %product : tensor<?x?xf32>
}
