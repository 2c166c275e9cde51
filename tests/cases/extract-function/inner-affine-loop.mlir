// A dimension becomes an argument, and a private stack buffer moves along.
// action: extract-function
// expect: apply
func.func @kernel(%m: memref<4x8xi32>) {
  affine.for %i = 0 to 4 {
    %cell = memref.alloca() : memref<i32> // <- here
    affine.for %j = 0 to 8 {
      %v = affine.load %m[%i, %j] : memref<4x8xi32>
      affine.store %v, %cell[] : memref<i32>
      %w = affine.load %cell[] : memref<i32>
      affine.store %w, %m[%i, 7 - %j] : memref<4x8xi32>
    } // <- end
  }
  return
}
