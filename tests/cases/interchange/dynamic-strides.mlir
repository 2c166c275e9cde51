// The user vouches that the strides keep the elements apart.
// action: interchange {"assume-no-alias": true}
// expect: apply
func.func @kernel(%m: memref<8x8xf32, strided<[?, ?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %one = arith.constant 1.0 : f32
  scf.for %i = %c0 to %c8 step %c1 { // <- here
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %one, %m[%i, %j] : memref<8x8xf32, strided<[?, ?], offset: ?>>
    }
  }
  return
}
