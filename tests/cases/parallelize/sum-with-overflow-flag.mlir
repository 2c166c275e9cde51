// A partial sum in another order may overflow, so the flag goes.
// action: parallelize
// expect: apply
func.func @kernel(%a: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zi = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%p = %zi) -> i32 { // <- here
    %x = memref.load %a[%i] : memref<4xi32>
    %n = arith.addi %p, %x overflow<nsw> : i32
    scf.yield %n : i32
  }
  return %r : i32
}
