// The slices fold, and the unused write to %m stays.
// action: vectorize
// expect: apply
func.func @kernel(%m: memref<8xf32>) {
  %t = bufferization.to_tensor %m restrict writable : memref<8xf32> to tensor<8xf32>
  %tile = tensor.extract_slice %t[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %p = linalg.square ins(%tile : tensor<4xf32>) outs(%tile : tensor<4xf32>) -> tensor<4xf32> // <- here
  %r = tensor.insert_slice %p into %t[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return
}
