// The tile has at most four elements, and the body keeps its names.
// action: vectorize
// expect: apply
// run: _, 3
#id = affine_map<(i) -> (i)>
func.func @kernel(%a: tensor<8xf32>, %n: index) -> tensor<?xf32> {
  %size = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %tile = tensor.extract_slice %a[0] [%size] [1] : tensor<8xf32> to tensor<?xf32>
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%tile : tensor<?xf32>) { // <- here
  ^bb0(%x: f32):
    // Never negative.
    %square = arith.mulf %x, %x : f32
    linalg.yield %square : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
