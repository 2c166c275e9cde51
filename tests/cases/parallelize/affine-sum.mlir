// The reduction of an affine.parallel has no init.
// action: parallelize
// expect: apply
func.func @kernel(%a: memref<8xi32>, %start: i32) -> i32 {
  %sum = affine.for %i = 0 to 8 iter_args(%acc = %start) -> i32 { // <- here
    %x = affine.load %a[%i] : memref<8xi32>
    %next = arith.addi %acc, %x : i32
    affine.yield %next : i32
  }
  return %sum : i32
}
