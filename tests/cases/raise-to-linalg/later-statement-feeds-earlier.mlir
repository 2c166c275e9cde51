// A row starts from the total of the row before.
// action: raise-to-linalg
// expect: refuse
func.func @kernel(%a: memref<4x4xi32> {llvm.noalias}, %y: memref<5xi32> {llvm.noalias}, %z: memref<4xi32> {llvm.noalias}) {
  affine.for %i = 0 to 4 { // <- here
    %start = affine.load %y[%i] : memref<5xi32>
    affine.store %start, %z[%i] : memref<4xi32>
    affine.for %j = 0 to 4 {
      %x = affine.load %a[%i, %j] : memref<4x4xi32>
      %old = affine.load %y[%i + 1] : memref<5xi32>
      %new = arith.addi %old, %x : i32
      affine.store %new, %y[%i + 1] : memref<5xi32>
    }
  }
  return
}
