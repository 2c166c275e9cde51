// action: name-values
// expect: apply
// The dialect of #acme.size may read %1 as a use.
func.func @f(%arg0: index) {
  %0 = acme.load_tile %arg0 {note = "%0"} : index // <- here
  %1 = arith.addi %0, %0 : index
  acme.each %arg1 = %0 {
    %2 = arith.muli %arg1, %0 : index
    acme.use %2 #acme.size<%1>
  }
  return
}
