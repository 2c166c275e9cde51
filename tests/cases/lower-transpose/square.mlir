// manual
// Two rounds for four rows.
// action: lower-transpose
// expect: apply
func.func @kernel(%x: vector<4x4xf32>) -> vector<4x4xf32> {
  // The only op.
  %y = vector.transpose %x, [1, 0] : vector<4x4xf32> to vector<4x4xf32> // <- here
  return %y : vector<4x4xf32>
}
