// action: name-values
// expect: apply
// Sibling loops share a counter's name, and none takes the name of a value in it.
func.func @rows(%a: memref<8x8xf32>, %arg1: f32) -> f32 {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 8 : index
  %3:2 = scf.for %arg2 = %0to %2 step %1 iter_args(%arg3 = %arg1, %arg4 = %arg1) -> (f32, f32) {
    %subview = memref.subview %a[%arg2, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: ?>>
    %i = arith.subi %2, %1 : index
    %4 = memref.load %subview[%i] : memref<8xf32, strided<[1], offset: ?>> // <- here
    %5 = arith.addf %arg3, %4 : f32 // %4 stays in a comment
    scf.yield %5, %arg3 : f32, f32
  }
  scf.for %arg2 = %0 to %2 step %1 {
    scf.for %arg3 = %0 to %2 step %1 {
      memref.store %3#1, %a[%arg2, %arg3] : memref<8x8xf32>
    }
  }
  return %3#0 : f32
}
