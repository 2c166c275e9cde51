// action: remove-dead-code
// expect: refuse
func.func @f(%m: memref<4xf32>, %x: f32) {
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32> // <- here
  return
}
