// manual
// The inner loop starts a nest of its own, after all cells are cleared.
// action: split-loop
// expect: apply
func.func @kernel(%a: memref<5x7xi32> {llvm.noalias}, %sums: memref<5xi32> {llvm.noalias}) {
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 5 {
    affine.store %zero, %sums[%i] : memref<5xi32>
    // Add up the row.
    affine.for %j = 0 to 7 { // <- here
      %x = affine.load %a[%i, %j] : memref<5x7xi32>
      %old = affine.load %sums[%i] : memref<5xi32>
      %new = arith.addi %old, %x : i32
      affine.store %new, %sums[%i] : memref<5xi32>
    }
  }
  return
}
