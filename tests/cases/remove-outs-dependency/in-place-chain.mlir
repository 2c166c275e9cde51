// %r writes %m through the result of %p.
// action: remove-outs-dependency
// expect: refuse
func.func @kernel(%a: tensor<4xf32>, %m: memref<4xf32>) {
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %p = linalg.square ins(%a : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.negf ins(%a : tensor<4xf32>) outs(%p : tensor<4xf32>) -> tensor<4xf32> // <- here
  return
}
