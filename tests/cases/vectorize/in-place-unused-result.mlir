// Nothing uses %p, but it is computed in %m.
// action: vectorize
// expect: apply
func.func @kernel(%a: tensor<4x1xf32>, %m: memref<4x1xf32>) {
  %t = bufferization.to_tensor %m restrict writable : memref<4x1xf32> to tensor<4x1xf32>
  %p = linalg.square ins(%a : tensor<4x1xf32>) outs(%t : tensor<4x1xf32>) -> tensor<4x1xf32> // <- here
  return
}
