// action: run-pass {"pipeline": "--convert-arith-to-emitc"}
// expect: apply
// no-run: EmitC is not run

func.func @halve(%x: i32, %bits: i32) -> i32 { // <- here
  // The region of an emitc.expression calls its arguments by its operands' names.
  %half = arith.shrsi %x, %bits : i32
  return %half : i32
}
