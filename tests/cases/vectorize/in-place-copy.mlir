// Vector code would fold to %a, and leave %m unwritten.
// action: vectorize
// expect: refuse
func.func @kernel(%a: tensor<4xf32>, %m: memref<4xf32>) -> tensor<4xf32> {
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %r = linalg.copy ins(%a : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32> // <- here
  %twice = arith.addf %r, %r : tensor<4xf32>
  return %twice : tensor<4xf32>
}
