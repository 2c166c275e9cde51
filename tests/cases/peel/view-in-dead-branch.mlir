// A whole tile would be out of bounds, in a branch that it skips.
// action: peel
// expect: apply
func.func @kernel(%t: memref<2xf32>, %k: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0.0 : f32
  scf.for %i = %c0 to %k step %c4 { // <- here
    %n = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%k]
    %small = arith.cmpi sle, %n, %c2 : index
    scf.if %small {
      %s = memref.subview %t[0] [%n] [1] : memref<2xf32> to memref<?xf32, strided<[1]>>
      linalg.fill ins(%z : f32) outs(%s : memref<?xf32, strided<[1]>>)
    }
  }
  return
}
