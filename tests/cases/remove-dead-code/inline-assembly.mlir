// action: remove-dead-code
// expect: refuse

llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %p : i32, !llvm.ptr
  %old = llvm.inline_asm "movl ($1), $0; movl $$7, ($1)", "=&r,r,~{memory}" %p : (!llvm.ptr) -> i32 // <- here
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
