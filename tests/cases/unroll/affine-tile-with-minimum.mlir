// The upper bound is a minimum, and only its second term needs an epilogue.
// action: unroll {"factor": 2}
// expect: apply
func.func @kernel(%a: memref<19xf32>) {
  affine.for %tile = 0 to 19 step 8 {
    affine.for %i = affine_map<(t) -> (t)>(%tile) to min affine_map<(t) -> (t + 8, 19)>(%tile) { // <- here
      %x = affine.load %a[%i] : memref<19xf32>
      %y = arith.negf %x : f32
      affine.store %y, %a[%i] : memref<19xf32>
    }
  }
  return
}
