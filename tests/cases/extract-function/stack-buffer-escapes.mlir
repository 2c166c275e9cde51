// A view of the buffer is used afterwards.
// action: extract-function
// expect: refuse
func.func @kernel(%v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %buffer = memref.alloca() : memref<4xi32> // <- here
  %view = memref.cast %buffer : memref<4xi32> to memref<?xi32> // <- end
  memref.store %v, %view[%c0] : memref<?xi32>
  %r = memref.load %view[%c0] : memref<?xi32>
  return %r : i32
}
