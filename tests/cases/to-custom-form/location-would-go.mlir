// action: to-custom-form
// expect: refuse
func.func @f(%n: index) {
  "scf.for"(%n, %n, %n) ({ // <- here
  ^bb0(%i: index loc("i")):
    "scf.yield"() : () -> ()
  }) : (index, index, index) -> ()
  return
}
