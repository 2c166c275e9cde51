// A buffer shows what is written to the tensor.empty.
// action: drop-unit-dims
// expect: refuse
func.func @kernel(%a: tensor<1x4xf32>) -> (tensor<1x4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %v = arith.constant 99.0 : f32
  %e = tensor.empty() : tensor<1x4xf32>
  %m = bufferization.to_buffer %e : tensor<1x4xf32> to memref<1x4xf32>
  memref.store %v, %m[%c0, %c0] : memref<1x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<1x4xf32>) outs(%e : tensor<1x4xf32>) { // <- here
  ^bb0(%x: f32, %o: f32):
    %y = arith.addf %x, %x : f32
    linalg.yield %y : f32
  } -> tensor<1x4xf32>
  %l = memref.load %m[%c0, %c0] : memref<1x4xf32>
  return %r, %l : tensor<1x4xf32>, f32
}
