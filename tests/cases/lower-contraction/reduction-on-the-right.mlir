// Upstream looks for the size of loop l in the left operand.
// action: lower-contraction
// expect: apply
#maps = [affine_map<(m, k, l) -> (m, k)>, affine_map<(m, k, l) -> (k, l)>, affine_map<(m, k, l) -> (m)>]
func.func @kernel(%a: vector<2x2xi32>, %b: vector<2x1xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  %r = vector.contract {indexing_maps = #maps, iterator_types = ["parallel", "reduction", "reduction"]} %a, %b, %c : vector<2x2xi32>, vector<2x1xi32> into vector<2xi32> // <- here
  return %r : vector<2xi32>
}
