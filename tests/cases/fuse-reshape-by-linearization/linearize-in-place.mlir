// The op reads the buffer that it writes.
// action: fuse-reshape-by-linearization
// expect: refuse
func.func @kernel(%m: memref<16xf32>) -> tensor<4x4xf32> {
  %t = bufferization.to_tensor %m restrict writable : memref<16xf32> to tensor<16xf32>
  %g = tensor.expand_shape %t [[0, 1]] output_shape [4, 4] : tensor<16xf32> into tensor<4x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%g : tensor<4x4xf32>) outs(%g : tensor<4x4xf32>) { // <- here
  ^bb0(%x: f32, %o: f32):
    %y = arith.addf %x, %x : f32
    linalg.yield %y : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
