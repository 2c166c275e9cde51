// action: inline-call
// expect: refuse

func.func private @rare(%i: index) -> f32 {
  %buf = memref.alloca() : memref<16384xvector<256xf32>>
  %z = arith.constant dense<1.0> : vector<256xf32>
  memref.store %z, %buf[%i] : memref<16384xvector<256xf32>>
  %v = memref.load %buf[%i] : memref<16384xvector<256xf32>>
  %x = vector.extract %v[0] : f32 from vector<256xf32>
  return %x : f32
}

func.func @kernel(%n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %zero) -> f32 {
    %r = func.call @rare(%i) : (index) -> f32 // <- here
    scf.yield %r : f32
  }
  %e = math.exp %s : f32
  return %e : f32
}
