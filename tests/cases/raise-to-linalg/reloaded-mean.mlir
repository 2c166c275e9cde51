// A later loop uses a reload of the mean, so the sum cannot be kept in %y.
// action: raise-to-linalg
// expect: apply
func.func @kernel(%a: memref<4x4xf32> {llvm.noalias}, %y: memref<4xf32> {llvm.noalias}, %o: memref<4x4xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c4 step %c1 { // <- here
    %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%acc = %z) -> f32 {
      %x = memref.load %a[%i, %j] : memref<4x4xf32>
      %n = arith.addf %acc, %x : f32
      scf.yield %n : f32
    }
    %q = arith.constant 0.25 : f32
    %mean = arith.mulf %s, %q : f32
    memref.store %mean, %y[%i] : memref<4xf32>
    %m = memref.load %y[%i] : memref<4xf32>
    scf.for %j = %c0 to %c4 step %c1 {
      %x = memref.load %a[%i, %j] : memref<4x4xf32>
      %d = arith.subf %x, %m : f32
      memref.store %d, %o[%i, %j] : memref<4x4xf32>
    }
  }
  return
}
