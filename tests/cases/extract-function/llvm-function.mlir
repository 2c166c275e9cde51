// An llvm.func calls an llvm.func.
// action: extract-function
// expect: apply
llvm.func @kernel(%p: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %old = llvm.load %p : !llvm.ptr -> i32 // <- here
  %new = llvm.add %old, %one : i32 // <- end
  llvm.return %new : i32
}
