// The verifier accepts a bitwise and of floats.
// action: lower-reduction
// expect: refuse
func.func @kernel(%x: vector<2x4xf32>, %start: vector<2xf32>) -> vector<2xf32> {
  %y = vector.multi_reduction <and>, %x, %start [1] : vector<2x4xf32> to vector<2xf32> // <- here
  return %y : vector<2xf32>
}
