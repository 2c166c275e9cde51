// The insert is what fills %m.
// action: vectorize
// expect: apply
func.func @kernel(%a: tensor<4xf32>, %m: memref<4xf32>) {
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %p = linalg.square ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32> // <- here
  %r = tensor.insert_slice %p into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}
