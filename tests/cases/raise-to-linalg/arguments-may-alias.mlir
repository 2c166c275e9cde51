// The copy may be a shift within one buffer.
// action: raise-to-linalg
// expect: refuse
func.func @kernel(%a: memref<8xf32>, %b: memref<8xf32>) {
  affine.for %i = 0 to 8 { // <- here
    %x = affine.load %a[%i] : memref<8xf32>
    affine.store %x, %b[%i] : memref<8xf32>
  }
  return
}
