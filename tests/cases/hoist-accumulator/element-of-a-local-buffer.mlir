// action: hoist-accumulator
// expect: apply
func.func @kernel(%data: memref<6xf32>, %seed: f32) -> f32 {
  %cell = memref.alloca() : memref<1xf32>
  affine.store %seed, %cell[0] : memref<1xf32>
  affine.for %i = 0 to 6 { // <- here
    %x = affine.load %data[%i] : memref<6xf32>
    // The running total.
    %total = affine.load %cell[0] : memref<1xf32>
    %next = arith.addf %total, %x : f32
    affine.store %next, %cell[0] : memref<1xf32>
  }
  %sum = affine.load %cell[0] : memref<1xf32>
  return %sum : f32
}
