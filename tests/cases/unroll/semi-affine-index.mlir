// Upstream's simplifier would lose a term of the map.
// action: unroll {"factor": 2}
// expect: apply
// run: _, 3, 12
func.func @kernel(%m: memref<1024xindex>, %n: index, %p: index) {
  affine.for %j = 0 to 24 {
    affine.for %i = 0 to 4 { // <- here
      affine.store %j, %m[(%j floordiv symbol(%n)) * 10 + %j mod symbol(%n) + %i * 100] : memref<1024xindex>
    }
  }
  return
}
