// With no iteration, %at need not be in bounds.
// action: vectorize
// expect: refuse
func.func @kernel(%table: tensor<8xf32>, %at: index, %n: index) -> tensor<?xf32> {
  %size = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %empty = tensor.empty(%size) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%empty : tensor<?xf32>) { // <- here
  ^bb0(%old: f32):
    %entry = tensor.extract %table[%at] : tensor<8xf32>
    linalg.yield %entry : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
