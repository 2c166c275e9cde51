// The old %y[%i] outlives the inner loop by way of %o.
// action: raise-to-linalg
// expect: apply
func.func @kernel(%a: memref<4x4xf32> {llvm.noalias}, %y: memref<4xf32> {llvm.noalias}, %o: memref<4xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c4 step %c1 { // <- here
    %old = memref.load %y[%i] : memref<4xf32>
    memref.store %old, %o[%i] : memref<4xf32>
    %saved = memref.load %o[%i] : memref<4xf32>
    %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%acc = %z) -> f32 {
      %x = memref.load %a[%i, %j] : memref<4x4xf32>
      %n = arith.addf %acc, %x : f32
      scf.yield %n : f32
    }
    %t = arith.subf %s, %saved : f32
    memref.store %t, %y[%i] : memref<4xf32>
  }
  return
}
