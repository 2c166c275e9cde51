// Upstream would give a copy of the result 3 elements too many.
// action: fuse-reshape-by-linearization
// expect: refuse
func.func @kernel(%a: tensor<?x3xi32>, %init: tensor<?x3xi32>) -> tensor<?xi32> {
  %sum = linalg.add ins(%a, %a : tensor<?x3xi32>, tensor<?x3xi32>) outs(%init : tensor<?x3xi32>) -> tensor<?x3xi32>
  %flat = tensor.collapse_shape %sum [[0, 1]] : tensor<?x3xi32> into tensor<?xi32> // <- here
  return %flat : tensor<?xi32>
}
