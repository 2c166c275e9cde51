// All lanes would write one element of %m.
// action: vectorize
// expect: refuse
func.func @kernel(%m: memref<9xf16>) {
  %t = bufferization.to_tensor %m restrict writable : memref<9xf16> to tensor<9xf16>
  %tile = tensor.extract_slice %t[0] [4] [0] : tensor<9xf16> to tensor<4xf16>
  %p = linalg.square ins(%tile : tensor<4xf16>) outs(%tile : tensor<4xf16>) -> tensor<4xf16> // <- here
  %r = tensor.insert_slice %p into %t[0] [4] [0] : tensor<4xf16> into tensor<9xf16>
  return
}
