// action: to-custom-form
// expect: apply
// no-run: it has no result

func.func @f(%n: index) {
  "scf.for"(%n, %n, %n) ({ // <- here
  ^bb0(%i: index):
    "scf.yield"() : () -> ()
  }) : (index, index, index) -> () loc("loop")
  return
}
