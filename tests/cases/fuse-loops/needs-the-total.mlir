// The second loop divides by what the first adds up.
// action: fuse-loops
// expect: refuse
func.func @kernel(%a: memref<8xf32>, %zero: f32) {
  %sum = affine.for %i = 0 to 8 iter_args(%acc = %zero) -> f32 { // <- here
    %x = affine.load %a[%i] : memref<8xf32>
    %next = arith.addf %acc, %x : f32
    affine.yield %next : f32
  }
  affine.for %j = 0 to 8 {
    %y = affine.load %a[%j] : memref<8xf32>
    %share = arith.divf %y, %sum : f32
    affine.store %share, %a[%j] : memref<8xf32>
  }
  return
}
