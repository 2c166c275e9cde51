// One dot product for each of 4 columns would leave the others out.
// action: lower-contraction {"strategy": "dot"}
// expect: refuse
#maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
func.func @kernel(%a: vector<2x1xf32>, %b: vector<1x[4]xf32>, %c: vector<2x[4]xf32>) -> vector<2x[4]xf32> {
  %r = vector.contract {indexing_maps = #maps, iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x1xf32>, vector<1x[4]xf32> into vector<2x[4]xf32> // <- here
  return %r : vector<2x[4]xf32>
}
