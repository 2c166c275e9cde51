// The product stands within a remainder.
// action: interchange
// expect: apply
// run: _, 3
func.func @kernel(%out: memref<4x8xi32>, %n: index) {
  affine.for %i = 0 to 4 { // <- here
    affine.for %j = 0 to 4 {
      %v = arith.index_cast %j : index to i32
      affine.store %v, %out[%i, (%j * symbol(%n)) mod 8] : memref<4x8xi32>
    }
  }
  return
}
