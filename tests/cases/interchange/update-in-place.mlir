// With permuted maps the op would work on a copy of %m.
// action: interchange
// expect: refuse
func.func @kernel(%a: tensor<4x4xf32>, %m: memref<4x4xf32>) {
  %t = bufferization.to_tensor %m restrict writable : memref<4x4xf32> to tensor<4x4xf32>
  %r = linalg.mul ins(%a, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32> // <- here
  return
}
