// The store stays under a test that the loop runs.
// action: hoist-accumulator
// expect: apply
// Only thread 1 has any iterations, so only it touches %m.
func.func @kernel(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.forall (%t) in (2) {
    scf.for %i = %c0 to %t step %c1 { // <- here
      %x = memref.load %m[%c0] : memref<4xi32>
      %y = arith.addi %x, %x : i32
      memref.store %y, %m[%c0] : memref<4xi32>
    }
  }
  return
}
