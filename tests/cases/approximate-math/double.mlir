// There is no formula for f64.
// action: approximate-math
// expect: refuse
func.func @kernel(%x: f64) -> f64 {
  // The only op.
  %y = math.exp %x : f64 // <- here
  return %y : f64
}
