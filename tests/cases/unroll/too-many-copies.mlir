// action: unroll {"factor": 1000000000000}
// expect: refuse
func.func @kernel(%n: index) {
  affine.for %i = 0 to %n { // <- here
    vector.print %i : index
  }
  return
}
