// action: extract-function
// expect: refuse

func.func @main() -> i32 {
  %w = arith.constant 7 : i32
  %m = memref.alloc() : memref<4xi32> // <- here
  linalg.fill ins(%w : i32) outs(%m : memref<4xi32>)
  %a = memref.extract_aligned_pointer_as_index %m : memref<4xi32> -> index // <- end
  %i = arith.index_cast %a : index to i64
  %p = llvm.inttoptr %i : i64 to !llvm.ptr
  %x = llvm.load %p : !llvm.ptr -> i32
  return %x : i32
}
