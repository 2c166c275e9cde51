// The op works on a copy now, and would not with identity maps.
// action: drop-unit-dims
// expect: refuse
func.func @kernel(%m: memref<1x4xf32>) -> tensor<1x4xf32> {
  %t = bufferization.to_tensor %m restrict writable : memref<1x4xf32> to tensor<1x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (0, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%t : tensor<1x4xf32>) outs(%t : tensor<1x4xf32>) { // <- here
  ^bb0(%x: f32, %o: f32):
    %y = arith.addf %x, %x : f32
    linalg.yield %y : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
