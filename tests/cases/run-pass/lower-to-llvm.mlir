// action: run-pass {"pipeline": "builtin.module(convert-scf-to-cf,convert-arith-to-llvm,convert-cf-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts)"}
// expect: apply
// no-run: no func.func is left

func.func private @report(i32)

// Counts up.
func.func @count(%limit: i32) -> i32 { // <- here
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  // Each step is reported.
  %total = scf.for %i = %zero to %limit step %one iter_args(%sum = %zero) -> i32 : i32 {
    %next = arith.addi %sum, %i : i32 // may wrap
    // Tell the host.
    func.call @report(%next) : (i32) -> ()
    scf.yield %next : i32
  }
  // The last sum.
  return %total : i32
}
