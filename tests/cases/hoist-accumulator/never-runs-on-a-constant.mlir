// The loop never runs, so nothing may be stored to the constant.
// action: hoist-accumulator
// expect: either
// run: _, 0
memref.global "private" constant @table : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func private @bump(%m: memref<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 { // <- here
    %x = memref.load %m[%c0] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %m[%c0] : memref<4xi32>
  }
  return
}
func.func @kernel(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.get_global @table : memref<4xi32>
  call @bump(%t, %n) : (memref<4xi32>, index) -> ()
  %v = memref.load %t[%c0] : memref<4xi32>
  return %v : i32
}
