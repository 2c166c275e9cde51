// Six terms do not pair up twice.
// action: lower-reduction
// expect: refuse
func.func @kernel(%x: vector<4x6xf32>, %start: vector<4xf32>) -> vector<4xf32> {
  // The only op.
  %y = vector.multi_reduction <add>, %x, %start [1] : vector<4x6xf32> to vector<4xf32> // <- here
  return %y : vector<4xf32>
}
