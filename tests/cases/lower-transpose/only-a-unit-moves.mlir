// The elements keep their order.
// action: lower-transpose
// expect: refuse
func.func @kernel(%x: vector<4x1x4xf32>) -> vector<1x4x4xf32> {
  // The only op.
  %y = vector.transpose %x, [1, 0, 2] : vector<4x1x4xf32> to vector<1x4x4xf32> // <- here
  return %y : vector<1x4x4xf32>
}
