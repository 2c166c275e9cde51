// action: run-pass {"pipeline": "gpu-kernel-outlining"}
// expect: apply

func.func @fill(%m: memref<?xf32>, %n: index, %x: f32) { // <- here
  %c1 = arith.constant 1 : index
  // One block for each element.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    // The kernel.
    memref.store %x, %m[%bx] : memref<?xf32>
    gpu.terminator
  }
  return
}
