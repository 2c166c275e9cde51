// action: extract-function
// expect: apply

llvm.func @f(%x: i32) -> i32 attributes {passthrough = ["nounwind"], target_cpu = "x86-64"} {
  %y = llvm.mul %x, %x : i32 // <- here
  llvm.return %y : i32
}
