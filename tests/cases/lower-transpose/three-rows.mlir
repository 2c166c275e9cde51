// Halves of three rows are no rows.
// action: lower-transpose
// expect: refuse
func.func @kernel(%x: vector<3x4xf32>) -> vector<4x3xf32> {
  // The only op.
  %y = vector.transpose %x, [1, 0] : vector<3x4xf32> to vector<4x3xf32> // <- here
  return %y : vector<4x3xf32>
}
