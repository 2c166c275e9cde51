// The copy would fold to %t, and the square would then overwrite %b.
// action: vectorize
// expect: refuse
func.func @f(%b: memref<4xf32>, %v: f32, %o: tensor<4xf32>) -> (tensor<4xf32>) {
  %t = bufferization.to_tensor %b restrict writable : memref<4xf32> to tensor<4xf32>
  %g = linalg.generic {indexing_maps=[affine_map<(i)->(i)>], iterator_types=["parallel"]} // <- here
    outs(%o : tensor<4xf32>) {
  ^bb0(%y: f32):
    %j = linalg.index 0 : index
    %m = tensor.extract %t[%j] : tensor<4xf32>
    linalg.yield %m : f32
  } -> (tensor<4xf32>)
  %r = linalg.square ins(%g : tensor<4xf32>) outs(%g : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
