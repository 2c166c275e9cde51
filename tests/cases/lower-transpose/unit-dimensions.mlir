// Only the rows need be a power of two.
// action: lower-transpose
// expect: apply
func.func @kernel(%x: vector<8x1x3xi16>) -> vector<1x3x8xi16> {
  // The only op.
  %y = vector.transpose %x, [1, 2, 0] : vector<8x1x3xi16> to vector<1x3x8xi16> // <- here
  return %y : vector<1x3x8xi16>
}
