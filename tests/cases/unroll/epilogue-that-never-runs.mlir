// From 1 to 12, the main loop leaves nothing over.
// action: unroll {"factor": 3}
// expect: apply
func.func @kernel(%m: memref<16xi32>, %n: index) {
  affine.for %o = 0 to 9 {
    affine.for %i = max affine_map<(d0) -> (1, d0 - 2)>(%o) to min affine_map<(d0) -> (12, d0 * 2 + 1)>(%o) step 2 { // <- here
      %x = affine.load %m[%i] : memref<16xi32>
      %y = affine.load %m[15] : memref<16xi32>
      %k = arith.constant 3 : i32
      %p = arith.muli %y, %k : i32
      %q = arith.addi %p, %x : i32
      affine.store %q, %m[15] : memref<16xi32>
    }
  }
  return
}
