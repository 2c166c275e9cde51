// Upstream's composition would lose a term of the map.
// action: run-pass
// expect: either
// run: _, 3, 12
func.func @kernel(%m: memref<16xindex>, %n: index, %p: index) { // <- here
  affine.for %j = 0 to 16 {
    %s = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%j)[%p]
    %q = affine.apply affine_map<(d0)[s0] -> ((d0 floordiv s0) mod 4 + 1)>(%j)[%n]
    %r = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%j)[%n]
    %x = affine.apply affine_map<(d0, d1, d2) -> (d0 * 100 + d1 * 10 + d2)>(%s, %q, %r)
    affine.store %x, %m[%j] : memref<16xindex>
  }
  return
}
