// Once the rows are odd, the vectors get shorter.
// action: lower-reduction
// expect: apply
func.func @kernel(%x: vector<2x3x8xi32>, %start: vector<2x3xi32>) -> vector<2x3xi32> {
  // The only op.
  %y = vector.multi_reduction <maxui>, %x, %start [2] : vector<2x3x8xi32> to vector<2x3xi32> // <- here
  return %y : vector<2x3xi32>
}
