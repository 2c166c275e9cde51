// The buffer goes before the loop, a constant is shared, and a call gains its dialect.
// action: inline-call
// expect: apply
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
  %c0 = arith.constant 0 : index
  // Scratch.
  %cell = memref.alloca() : memref<1xi32>
  call @put(%cell, %x) : (memref<1xi32>, i32) -> ()
  %old = memref.load %cell[%c0] : memref<1xi32> loc("model.py":3:4)
  %new = arith.muli %old, %x {app.tag} : i32
  return %new : i32
}

func.func private @put(%cell: memref<1xi32>, %x: i32) {
  affine.store %x, %cell[0] : memref<1xi32>
  return
}
