// The i32 arithmetic does not wrap.
// action: interchange
// expect: apply
func.func @kernel(%m: memref<64xi32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  scf.for %i = %c0 to %c8 step %c1 : i32 { // <- here
    scf.for %j = %c0 to %c8 step %c1 : i32 {
      %r = arith.muli %i, %c8 overflow<nsw> : i32
      %q = arith.addi %r, %j overflow<nsw> : i32
      %p = arith.index_cast %q : i32 to index
      memref.store %q, %m[%p] : memref<64xi32>
    }
  }
  return
}
