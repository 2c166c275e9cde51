// action: inline-call
// expect: refuse

func.func private @rank(%a: memref<8x8xf32>) -> index {
  %u = memref.cast %a : memref<8x8xf32> to memref<*xf32>
  %r = func.call @ask(%u) : (memref<*xf32>) -> index
  return %r : index
}
func.func private @ask(%u: memref<*xf32>) -> index {
  %r = memref.rank %u : memref<*xf32>
  return %r : index
}

func.func @kernel(%a: memref<8x8xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c0) -> index {
    %r = func.call @rank(%a) : (memref<8x8xf32>) -> index // <- here
    %t = arith.addi %acc, %r : index
    scf.yield %t : index
  }
  return %s : index
}
