// It goes through f32.
// action: approximate-math
// expect: apply
func.func @kernel(%x: vector<4xf16>) -> vector<4xf16> {
  // The only op.
  %y = math.tanh %x : vector<4xf16> // <- here
  return %y : vector<4xf16>
}
