// action: remove-dead-code
// expect: refuse
func.func @f(%again: i1, %x: f32) {
  %y = scf.execute_region -> f32 { // <- here
    cf.br ^loop
  ^loop:
    cf.cond_br %again, ^loop, ^done
  ^done:
    scf.yield %x : f32
  }
  return
}
