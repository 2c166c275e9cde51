// An internal llvm.func goes with its last call.
// action: inline-call
// expect: apply

llvm.func internal @get(%p: !llvm.ptr {llvm.noalias}) -> i32 {
  %0 = llvm.load %p : !llvm.ptr -> i32
  llvm.return %0 : i32
}
llvm.func @kernel(%arg0: !llvm.ptr) -> i32 {
  %0 = llvm.call @get(%arg0) : (!llvm.ptr) -> i32 // <- here
  llvm.return %0 : i32
}
