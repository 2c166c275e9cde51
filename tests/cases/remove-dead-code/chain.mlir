// manual
// action: remove-dead-code
// expect: apply
func.func @f(%x: f32, %y: f32) -> f32 {
  %sum = arith.addf %x, %y : f32
  %square = arith.mulf %sum, %sum : f32
  %norm = math.sqrt %square : f32 // <- here
  return %sum : f32
}
