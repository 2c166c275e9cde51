// action: extract-function
// expect: refuse

llvm.func @_setjmp(!llvm.ptr) -> i32 attributes {passthrough = ["returns_twice"]}
llvm.func @longjmp(!llvm.ptr, i32)
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  %seven = llvm.mlir.constant(7 : i32) : i32
  %env = llvm.alloca %one x !llvm.array<64 x i64> : (i32) -> !llvm.ptr
  %r = llvm.call @_setjmp(%env) : (!llvm.ptr) -> i32 // <- here
  %first = llvm.icmp "eq" %r, %zero : i32
  llvm.cond_br %first, ^jump, ^done
^jump:
  llvm.call @longjmp(%env, %seven) : (!llvm.ptr, i32) -> ()
  llvm.return %zero : i32
^done:
  llvm.return %r : i32
}
