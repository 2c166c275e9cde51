// action: interchange
// expect: refuse
func.func @kernel(%m: memref<4x6xf32>, %zero: f32) -> f32 {
  %sum = affine.for %i = 0 to 4 iter_args(%outer = %zero) -> f32 { // <- here
    %line = affine.for %j = 0 to 6 iter_args(%acc = %outer) -> f32 {
      %x = affine.load %m[%i, %j] : memref<4x6xf32>
      %next = arith.addf %acc, %x : f32
      affine.yield %next : f32
    }
    affine.yield %line : f32
  }
  return %sum : f32
}
