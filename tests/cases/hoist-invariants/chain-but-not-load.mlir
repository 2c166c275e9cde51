// manual
// Two chained invariant ops can move out. The load looks invariant, but the loop overwrites its cell.
// action: hoist-invariants
// expect: apply
// run: _, 2, 3
func.func @kernel(%data: memref<6xf32>, %gain: f32, %bias: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 { // <- here
    // The same in every iteration.
    %square = arith.mulf %gain, %gain : f32
    %offset = arith.addf %square, %bias : f32
    // Changes after the first iteration.
    %head = memref.load %data[%c0] : memref<6xf32>
    %value = arith.addf %head, %offset : f32
    memref.store %value, %data[%i] : memref<6xf32>
  }
  return
}
