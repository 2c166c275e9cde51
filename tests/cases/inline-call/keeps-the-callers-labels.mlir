// action: inline-call
// expect: apply

func.func private @abs(%x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %n = arith.cmpi slt, %x, %z : i32
  cf.cond_br %n, ^bb1, ^done(%x : i32) // pick
^bb1: // negative
  %m = arith.subi %z, %x : i32
  return %m : i32 loc("r1") // one
// the end
^done(%r: i32 loc("arg")):
  return %r : i32
}
func.func @kernel(%x: i32) -> i32 {
  cf.br ^bb1(%x : i32)
^bb1(%m: i32):
  %r = call @abs(%m) : (i32) -> i32 // <- here
  %n = arith.cmpi slt, %r, %m : i32
  cf.cond_br %n, ^bb1(%r : i32), ^done
^done:
  return %r : i32
}
