// action: to-custom-form
// expect: apply
"func.func"() <{function_type = (f32) -> f32, sym_name = "f"}> ({
^bb0(%x: f32):
  "func.return"(%x) : (f32) -> () loc("r") // <- here
}) : () -> ()
