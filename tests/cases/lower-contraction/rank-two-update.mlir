// manual
// action: lower-contraction
// expect: apply
#maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
func.func @kernel(%a: vector<4x2xf32>, %b: vector<2x8xf32>, %c: vector<4x8xf32>) -> vector<4x8xf32> {
  // c += a * b
  %r = vector.contract {indexing_maps = #maps, iterator_types = ["parallel", "parallel", "reduction"]} // <- here
      %a, %b, %c : vector<4x2xf32>, vector<2x8xf32> into vector<4x8xf32>
  return %r : vector<4x8xf32>
}
