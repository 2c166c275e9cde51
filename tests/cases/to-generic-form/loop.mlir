// action: to-generic-form
// expect: apply
func.func @f(%m: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 4 { // <- here
    // Every element.
    affine.store   %x, %m[%i] : memref<4xf32>
  } {app.tag} loc("f.py":1:2)
  return
}
