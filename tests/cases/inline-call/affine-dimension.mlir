// A dimension and a symbol are passed where each may stand.
// action: inline-call
// expect: apply

func.func private @clear(%m: memref<8x8xi32>, %row: index, %n: index) {
  %zero = arith.constant 0 : i32
  affine.for %j = 0 to %n {
    affine.store %zero, %m[%row, %j] : memref<8x8xi32>
  }
  return
}

func.func @kernel(%m: memref<8x8xi32>) {
  %c5 = arith.constant 5 : index
  affine.for %i = 0 to 8 {
    func.call @clear(%m, %i, %c5) : (memref<8x8xi32>, index, index) -> () // <- here
  }
  return
}
