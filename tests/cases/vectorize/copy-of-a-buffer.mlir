// Vector code would fold to %t, and so see the store.
// action: vectorize
// expect: refuse
func.func @kernel(%m: memref<4xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %saved = linalg.copy ins(%t : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32> // <- here
  memref.store %x, %m[%c0] : memref<4xf32>
  %old = tensor.extract %saved[%c0] : tensor<4xf32>
  return %old : f32
}
