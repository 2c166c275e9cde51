// action: remove-dead-code
// expect: apply
func.func @f(%m: memref<4xf32>, %x: f32) { // <- here
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %scratch = memref.alloc() : memref<4xf32>
  // The sum is never needed.
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %x) -> f32 {
    %v = memref.load %m[%i] : memref<4xf32>
    %unused = arith.negf %v : f32
    %next = arith.addf %acc, %v : f32
    scf.yield %next : f32
  }
  %last = scf.for %i = %c0 to %c1 step %c1 iter_args(%acc = %x) -> f32 {
    %twice = arith.addf %acc, %acc : f32
    memref.store %acc, %m[%i] : memref<4xf32>
    scf.yield %acc : f32
  }
  // expected-remark @+1 {{kept}}
  %watched = arith.negf %x : f32
  return
}
