// The terminator of a selection stays, and a call moves.
// action: extract-function
// expect: apply
module {
  func.func private @twice(%x: i32) -> i32 {
    %0 = arith.addi %x, %x : i32
    return %0 : i32
  }
  func.func @kernel(%arg0: i32) -> (i32, i32) {
    %0 = call @twice(%arg0) : (i32) -> i32 // <- here
    %1:2 = arith.mului_extended %0, %arg0 : i32
    return %1#0, %1#1 : i32, i32 // <- end
  } // The end.
}
