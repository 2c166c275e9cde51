// manual
// The second loop reads what the first wrote an iteration earlier.
// action: fuse-loops
// expect: apply
func.func @kernel(%a: memref<16xi32> {llvm.noalias}, %b: memref<16xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c15 = arith.constant 15 : index
  scf.for %i = %c1 to %c15 step %c1 { // <- here
    // Square in place.
    %x = memref.load %a[%i] : memref<16xi32>
    %square = arith.muli %x, %x : i32
    memref.store %square, %a[%i] : memref<16xi32>
  }
  scf.for %j = %c1 to %c15 step %c1 {
    // Copy a neighbour.
    %at = arith.subi %j, %c1 : index
    %y = memref.load %a[%at] : memref<16xi32>
    memref.store %y, %b[%j] : memref<16xi32>
  }
  return
}
