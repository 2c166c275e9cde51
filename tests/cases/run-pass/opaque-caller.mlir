// action: run-pass {"pipeline": "sccp,symbol-dce,cse"}
// expect: apply
// The opaque op may call @twice with any value.

func.func private @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

func.func private @unused() {
  return
}

func.func @main() -> i32 { // <- here
  %three = arith.constant 3 : i32
  %six = call @twice(%three) : (i32) -> i32
  acme.spawn @twice
  return %six : i32
}
