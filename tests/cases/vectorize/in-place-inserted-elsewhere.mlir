// The result is written to %m first, and only then to %big.
// action: vectorize
// expect: apply
func.func @kernel(%a: tensor<4xf32>, %m: memref<4xf32>, %big: tensor<8xf32>) -> tensor<8xf32> {
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %p = linalg.square ins(%a : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32> // <- here
  %r = tensor.insert_slice %p into %big[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
