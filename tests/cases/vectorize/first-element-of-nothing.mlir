// If %n is 0, %first is empty and must not be read.
// action: vectorize
// expect: refuse
// run: _, 0
func.func @kernel(%a: tensor<8xf32>, %n: index) -> tensor<?xf32> {
  %size = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %first = tensor.extract_slice %a[0] [%size] [1] : tensor<8xf32> to tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (0)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%first : tensor<?xf32>) outs(%first : tensor<?xf32>) { // <- here
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
