// manual
// action: tile-and-fuse {"sizes": [4], "loop": "forall"}
// expect: apply
func.func @kernel(%a: tensor<8xf32>, %b: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %sum = linalg.add ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %r = linalg.square ins(%sum : tensor<8xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32> // <- here
  return %r : tensor<8xf32>
}
