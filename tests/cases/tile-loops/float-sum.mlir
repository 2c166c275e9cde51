// Tiles would change the order of the terms.
// action: tile-loops {"sizes": [2, 2]}
// expect: refuse
func.func @kernel(%a: memref<4x4xf32>, %start: f32) -> f32 {
  %sum = affine.for %i = 0 to 4 iter_args(%acc = %start) -> f32 { // <- here
    %row = affine.for %j = 0 to 4 iter_args(%partial = %acc) -> f32 {
      %x = affine.load %a[%i, %j] : memref<4x4xf32>
      %next = arith.addf %partial, %x : f32
      affine.yield %next : f32
    }
    affine.yield %row : f32
  }
  return %sum : f32
}
