// action: name-values
// expect: refuse
func.func @f(%x: f32) -> f32 { // <- here
  %cst_0_5 = arith.constant 0.5 : f32
  %half = arith.mulf %x, %cst_0_5 : f32
  return %half : f32
}
