// Its size is known only within the loop.
// action: inline-call
// expect: refuse
func.func @kernel(%n: index, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %v) -> i32 {
    %next = func.call @step(%acc) : (i32) -> i32 // <- here
    scf.yield %next : i32
  }
  return %total : i32
}

func.func private @step(%x: i32) -> i32 {
  %size = arith.index_cast %x : i32 to index
  %cells = memref.alloca(%size) : memref<?xi32>
  return %x : i32
}
