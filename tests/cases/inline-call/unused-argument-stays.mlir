// action: inline-call
// expect: apply

func.func private @g(%x: i32, %unused: i32) -> i32 {
  return %x : i32
}
func.func @f(%a: i32) -> i32 {
  %w = arith.divsi %a, %a {user.keep} : i32
  %r = call @g(%a, %w) : (i32, i32) -> i32 // <- here
  return %r : i32
}
