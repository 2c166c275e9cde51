// affine.parallel would start from NaN.
// action: parallelize {}
// expect: refuse
func.func @kernel(%a: memref<4xf8E4M3FN>, %x: f8E4M3FN) -> f8E4M3FN {
  %r = affine.for %i = 0 to 4 iter_args(%s = %x) -> f8E4M3FN { // <- here
    %v = affine.load %a[%i] : memref<4xf8E4M3FN>
    %m = arith.maximumf %v, %s : f8E4M3FN
    affine.yield %m : f8E4M3FN
  }
  return %r : f8E4M3FN
}
