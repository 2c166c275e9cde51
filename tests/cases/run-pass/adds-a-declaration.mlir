// action: run-pass {"pipeline": "convert-vector-to-llvm"}
// expect: apply
// no-run: it prints

llvm.func @printNewline()

func.func @show(%x: f32) { // <- here
  // For debugging.
  vector.print %x : f32
  return
}
