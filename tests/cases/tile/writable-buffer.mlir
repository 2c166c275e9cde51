// Once bufferized, the op updates the caller's %buffer, and must go on doing so.
// action: tile
// expect: apply
func.func @kernel(%buffer: memref<8xf32>) -> tensor<8xf32> {
  %t = bufferization.to_tensor %buffer restrict writable : memref<8xf32> to tensor<8xf32>
  %r = linalg.square ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32> // <- here
  return %r : tensor<8xf32>
}
