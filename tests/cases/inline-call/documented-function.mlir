// action: inline-call
// expect: apply

// Squares x.
func.func private @g(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  return %a : i32
}

// Cubes x.
func.func @other(%x: i32) -> i32 {
  return %x : i32
}

func.func @f(%x: i32) -> i32 {
  %r = call @g(%x) : (i32) -> i32 // <- here
  return %r : i32
}
