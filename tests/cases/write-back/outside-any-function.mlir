// The unit is the whole chunk, with an alias between its ops.
// action: unroll {"factor": 2}
// expect: apply
%buffer = memref.alloc() : memref<6xindex>
#twice = affine_map<(i) -> (i * 2)>

affine.for %i = 0 to 6 { // <- here
  %v = affine.apply #twice(%i)
  affine.store %v, %buffer[%i] : memref<6xindex>
}
