// Buffer deallocation would return a copy, and the store would be lost.
// action: extract-function
// expect: refuse
func.func @kernel(%m: memref<4xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %view = memref.cast %m : memref<4xi32> to memref<?xi32> // <- here
  memref.store %v, %view[%c0] : memref<?xi32>
  return
}
