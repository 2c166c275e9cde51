// The verifier accepts a dimension past the rank.
// action: lower-reduction
// expect: refuse
func.func @kernel(%x: vector<2x4xf32>) -> vector<2x4xf32> {
  %y = vector.multi_reduction <add>, %x, %x [5] : vector<2x4xf32> to vector<2x4xf32> // <- here
  return %y : vector<2x4xf32>
}
