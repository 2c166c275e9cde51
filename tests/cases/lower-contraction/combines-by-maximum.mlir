// Some of upstream's patterns would add the products.
// action: lower-contraction
// expect: refuse
#maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>]
func.func @kernel(%a: vector<2x2xi32>, %b: vector<2xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  %r = vector.contract {indexing_maps = #maps, iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxsi>} %a, %b, %c : vector<2x2xi32>, vector<2xi32> into vector<2xi32> // <- here
  return %r : vector<2xi32>
}
