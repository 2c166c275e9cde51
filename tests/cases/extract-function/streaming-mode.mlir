// The function sets the length of vectors.
// action: extract-function
// expect: refuse
func.func @kernel() -> index attributes {arm_locally_streaming} {
  %scale = vector.vscale // <- here
  return %scale : index
}
