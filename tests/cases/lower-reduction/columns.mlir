// The terms of a result are no neighbours.
// action: lower-reduction
// expect: refuse
func.func @kernel(%x: vector<4x4xf32>, %start: vector<4xf32>) -> vector<4xf32> {
  // The only op.
  %y = vector.multi_reduction <add>, %x, %start [0] : vector<4x4xf32> to vector<4xf32> // <- here
  return %y : vector<4xf32>
}
