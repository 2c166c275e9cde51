// The operand stands for a buffer.
// action: inline-call
// expect: refuse
func.func private @fill(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %filled = linalg.fill ins(%v : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  return %filled : tensor<4xi32>
}
func.func @kernel(%m: memref<4xi32>, %v: i32) {
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %r = call @fill(%t, %v) : (tensor<4xi32>, i32) -> tensor<4xi32> // <- here
  return
}
