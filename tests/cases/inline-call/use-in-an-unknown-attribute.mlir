// action: inline-call
// expect: refuse

func.func private @g(%x: i32) -> i32 {
  %y = "foo.op"(%x) {a = #foo.dyn<%x>} : (i32) -> i32
  return %y : i32
}
func.func @f(%a: i32, %x: i32) -> i32 {
  %r = call @g(%a) : (i32) -> i32 // <- here
  return %r : i32
}
