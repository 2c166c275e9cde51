// action: inline-call
// expect: refuse

func.func private @leaf(%n: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big = arith.constant 16384 : index
  %buf = memref.alloca() : memref<16384xi32>
  scf.for %i = %c0 to %big step %c1 {
    memref.store %n, %buf[%i] : memref<16384xi32>
  }
  %k = arith.index_cast %n : i32 to index
  %v = memref.load %buf[%k] : memref<16384xi32>
  return %v : i32
}
func.func @kernel(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %v = call @leaf(%n) : (i32) -> i32 // <- here
  %more = arith.cmpi sgt, %n, %zero : i32
  %r = scf.if %more -> i32 {
    %m = arith.subi %n, %one : i32
    %s = func.call @kernel(%m) : (i32) -> i32
    %t = arith.xori %s, %v : i32
    scf.yield %t : i32
  } else {
    scf.yield %v : i32
  }
  return %r : i32
}
