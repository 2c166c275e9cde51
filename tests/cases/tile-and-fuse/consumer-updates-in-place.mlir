// The producer is both the input and the init of the consumer.
// action: tile-and-fuse {"sizes": [4]}
// expect: apply
// left outside: 0
func.func @kernel(%a: tensor<10xf32>, %b: tensor<10xf32>) -> tensor<10xf32> {
  %sum = linalg.add ins(%a, %b : tensor<10xf32>, tensor<10xf32>) outs(%b : tensor<10xf32>) -> tensor<10xf32>
  %r = linalg.square ins(%sum : tensor<10xf32>) outs(%sum : tensor<10xf32>) -> tensor<10xf32> // <- here
  return %r : tensor<10xf32>
}
