// %t is read as well, so the product goes to a copy and %m is left alone.
// action: vectorize
// expect: refuse
func.func @kernel(%m: memref<4x4xf32>, %b: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %t = bufferization.to_tensor %m restrict writable : memref<4x4xf32> to tensor<4x4xf32>
  %r = linalg.matmul ins(%t, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32> // <- here
  return %r : tensor<4x4xf32>
}
