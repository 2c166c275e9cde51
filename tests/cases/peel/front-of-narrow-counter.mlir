// The test of the first iteration is settled although the counter is widened.
// action: peel {"front": true}
// expect: apply
func.func @kernel(%t: memref<8xi32>, %k: i32) {
  %c6 = arith.constant 6 : index
  %a = arith.constant 0 : i32
  %b = arith.constant 2 : i32
  scf.for %i = %a to %k step %b : i32 { // <- here
    %f = arith.cmpi eq, %i, %a : i32
    scf.if %f {
      memref.store %i, %t[%c6] : memref<8xi32>
    }
  }
  return
}
