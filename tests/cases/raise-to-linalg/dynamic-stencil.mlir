// The slices would be out of bounds if the loop did not run.
// action: raise-to-linalg
// expect: apply
func.func @kernel(%a: memref<?xf32> {llvm.noalias}, %b: memref<?xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  // Differences of neighbours.
  scf.parallel (%i) = (%c1) to (%n) step (%c1) { // <- here
    %before = arith.subi %i, %c1 : index
    %left = memref.load %a[%before] : memref<?xf32>
    %own = memref.load %a[%i] : memref<?xf32>
    %slope = arith.subf %own, %left : f32
    memref.store %slope, %b[%i] : memref<?xf32>
  }
  return
}
