// manual
// Five Fibonacci steps in an affine.for, written out.
// action: unroll-full
// expect: apply
// run: 2, 3
func.func @kernel(%first: i64, %second: i64) -> (i64, i64) {
  %fib:2 = affine.for %i = 0 to 5 iter_args(%prev = %first, %cur = %second) -> (i64, i64) { // <- here
    %next = arith.addi %prev, %cur : i64
    // Slide the window by one.
    affine.yield %cur, %next : i64, i64
  }
  return %fib#0, %fib#1 : i64, i64
}
