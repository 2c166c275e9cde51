// action: name-values
// expect: apply
#bias = loc("model/dense_1/BiasAdd"("model.py":3:1))
func.func @f(%arg0: f32 loc("x"), %arg1: f32 loc("model.py":1:2)) -> f32 { // <- here
  %0 = arith.addf %arg0, %arg1 : f32 loc(#bias)
  %1 = arith.mulf %0, %0 : f32 loc("x")
  %2 = arith.subf %1, %0 : f32 loc("7")
  return %2 : f32
}
