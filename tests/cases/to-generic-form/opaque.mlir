// action: to-generic-form
// expect: refuse
func.func @f(%x: f32) {
  acme.print %x : f32 // <- here
  return
}
