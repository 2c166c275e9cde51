// action: to-custom-form
// expect: apply
"func.func"() <{function_type = (f32) -> f32, sym_name = "f"}> ({ // <- here
^bb0(%x: f32 loc("x")): // the only argument
  "func.return"(%x) : (f32) -> ()
}) : () -> ()
