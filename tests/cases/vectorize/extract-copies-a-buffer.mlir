// The copy would fold to %a, which the store then changes.
// action: vectorize
// expect: refuse
func.func @f(%b: memref<4xf32>, %o: tensor<4xf32>, %v: f32) -> (tensor<4xf32>) {
  %a = bufferization.to_tensor %b restrict writable : memref<4xf32> to tensor<4xf32>
  %r = linalg.generic {indexing_maps=[affine_map<(i)->(i)>], iterator_types=["parallel"]} // <- here
    outs(%o : tensor<4xf32>) {
  ^bb0(%y: f32):
    %j = linalg.index 0 : index
    %m = tensor.extract %a[%j] : tensor<4xf32>
    linalg.yield %m : f32
  } -> (tensor<4xf32>)
  %c1 = arith.constant 1 : index
  memref.store %v, %b[%c1] : memref<4xf32>
  return %r : tensor<4xf32>
}
