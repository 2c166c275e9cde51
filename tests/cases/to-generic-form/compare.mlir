// manual
// action: to-generic-form
// expect: apply
func.func @less(%a: i32, %b: i32) -> i1 {
  %less = arith.cmpi slt, %a, %b : i32 // <- here
  return %less : i1
}
