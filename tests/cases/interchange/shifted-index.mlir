// Each iteration stores an element of its own.
// action: interchange
// expect: apply
func.func @kernel(%m: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %one = arith.constant 1.0 : f32
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c8 step %c1 { // <- here
    scf.for %j = %c0 to %c8 step %c1 {
      %r = arith.shli %i, %c3 : index
      %p = arith.addi %r, %j : index
      memref.store %one, %m[%p] : memref<64xf32>
    }
  }
  return
}
