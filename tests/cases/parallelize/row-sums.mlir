// manual
// Each iteration writes a row of its own.
// action: parallelize
// expect: apply
func.func @kernel(%a: memref<6x4xi32> {llvm.noalias}, %b: memref<6x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 { // <- here
    scf.for %j = %c0 to %c4 step %c1 {
      // Add the cell in.
      %x = memref.load %a[%i, %j] : memref<6x4xi32>
      %old = memref.load %b[%i, %c0] : memref<6x4xi32>
      %new = arith.addi %old, %x : i32
      memref.store %new, %b[%i, %c0] : memref<6x4xi32>
    }
  }
  return
}
