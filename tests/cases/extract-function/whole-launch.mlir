// The launch moves with the ops that need it.
// action: extract-function
// expect: apply
func.func @kernel(%m: memref<4xindex>, %n: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) // <- here
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    %id = gpu.thread_id x
    memref.store %id, %m[%id] : memref<4xindex>
    gpu.terminator
  }
  return
}
