// The inner loop of a full tile needs no minimum.
// action: peel
// expect: apply
func.func @kernel(%a: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  affine.for %tile = 0 to %n step 4 { // <- here
    affine.for %i = affine_map<(d0) -> (d0)>(%tile) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%tile)[%n] {
      affine.store %x, %a[%i] : memref<?xi32>
    }
  }
  return
}
