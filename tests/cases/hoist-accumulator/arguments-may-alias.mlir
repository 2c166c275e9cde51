// %data may be the very memory that holds the total.
// action: hoist-accumulator
// expect: refuse
func.func @kernel(%data: memref<6xf32>, %cell: memref<1xf32>) {
  affine.for %i = 0 to 6 { // <- here
    %x = affine.load %data[%i] : memref<6xf32>
    %total = affine.load %cell[0] : memref<1xf32>
    %next = arith.addf %total, %x : f32
    affine.store %next, %cell[0] : memref<1xf32>
  }
  return
}
