// A scalar result.
// action: lower-reduction
// expect: apply
func.func @kernel(%x: vector<2x4xi32>, %start: i32) -> i32 {
  // The only op.
  %y = vector.multi_reduction <mul>, %x, %start [0, 1] : vector<2x4xi32> to i32 // <- here
  return %y : i32
}
