// A name made from %2 cannot start with its digit.
// action: coalesce
// expect: apply
// run: _, 5
func.func @kernel(%0: memref<8x8xindex>, %1: index) {
  affine.for %2 = 1 to 4 { // <- here
    affine.for %3 = 2 to %1 {
      affine.store %3, %0[%2, %3] : memref<8x8xindex>
    }
  }
  return
}
