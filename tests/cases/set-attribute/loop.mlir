// manual
// action: set-attribute {"name": "app.stages", "value": "2 : i32"}
// expect: apply
func.func @kernel(%data: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 { // <- here
    affine.store %x, %data[%i] : memref<8xf32>
  }
  return
}
