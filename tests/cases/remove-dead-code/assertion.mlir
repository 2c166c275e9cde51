// action: remove-dead-code
// expect: refuse
func.func @f(%ok: i1, %x: f32) {
  %y = scf.execute_region -> f32 { // <- here
    cf.assert %ok, "not ok"
    scf.yield %x : f32
  }
  return
}
