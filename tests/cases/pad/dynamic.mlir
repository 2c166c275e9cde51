// The types stay dynamic.
// action: pad {"multiples": [4, 4, 4]}
// expect: apply
func.func @kernel(%a: tensor<?x?xf32>, %b: tensor<?x5xf32>, %c: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<?x5xf32>) -> tensor<?x5xf32>
  // The product.
  %product = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x5xf32>) outs(%init : tensor<?x5xf32>) -> tensor<?x5xf32> // <- here
  return %product : tensor<?x5xf32>
}
