// action: inline-alias
// expect: apply

#a = #foo.bar<x, // <- here
   y>
func.func @f() attributes {a = #a} {
  return
}
