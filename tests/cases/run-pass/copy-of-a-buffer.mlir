// Without the copy, the read of %m would move past the store.
// action: run-pass
// expect: either
func.func @kernel(%m: memref<4xf32>, %k: f32) -> tensor<4xf32> { // <- here
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %e = tensor.empty() : tensor<4xf32>
  %g = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%e : tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  memref.store %k, %m[%c0] : memref<4xf32>
  return %g : tensor<4xf32>
}
