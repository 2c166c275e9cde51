// action: inline-call
// expect: apply

func.func private @g(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @g(%x) : (i32) -> i32 // <- here
  return %r : i32
}
func.func @h(%x: i32) {
  %r = call @"\67"(%x) : (i32) -> i32
  return
}
