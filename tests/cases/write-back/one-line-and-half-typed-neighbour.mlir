// action: unroll {"factor": 2}
// expect: apply
func.func @before(%a: tensor<4x {
  %x = "unclosed
func.func @kernel(%m: memref<8xf32>, %v: f32) {
  affine.for %i = 0 to 8 { affine.store %v, %m[%i] : memref<8xf32> } // <- here
  return
}
func.func @after() {
