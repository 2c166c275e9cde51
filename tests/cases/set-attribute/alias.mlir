// action: set-attribute {"name": "app.config", "value": "[#order, #config]"}
// expect: apply
#order = affine_map<(i, j) -> (j, i)>
#config = #app.config<sizes = [4, 8]>
func.func @kernel(%data: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 { // <- here
    affine.store %x, %data[%i] : memref<8xf32>
  }
  return
}
