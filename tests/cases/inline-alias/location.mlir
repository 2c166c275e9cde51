// action: inline-alias {"name": "line"}
// expect: apply
// no-run: it has no result
func.func @f() {
  return loc(#line) // <- here
} loc(#call)
#line = loc("model.py":3:1)
#call = loc(callsite(#line at "main.py":9:1))
