// The init stands for a buffer.
// action: extract-function
// expect: refuse
func.func @kernel(%m: memref<4xi32>, %v: i32) {
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %filled = linalg.fill ins(%v : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32> // <- here
  return
}
