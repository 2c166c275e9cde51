// canonicalize would fold the copy away, and %old would see the store.
// action: run-pass
// expect: refuse
func.func @kernel(%m: memref<4xf32>, %x: f32) -> f32 { // <- here
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %all = vector.transfer_read %t[%c0], %x {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %saved = vector.transfer_write %all, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  memref.store %x, %m[%c0] : memref<4xf32>
  %old = tensor.extract %saved[%c0] : tensor<4xf32>
  return %old : f32
}
