// action: inline-alias {"name": "#call"}
// expect: refuse
func.func @f() {
  return loc(#call) // <- here
}
#line = loc("model.py":3:1)
#call = loc(callsite(#line at "main.py":9:1))
