// action: inline-call
// expect: refuse

#file = #llvm.di_file<"a.c" in "/">
#cu = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#ty = #llvm.di_subroutine_type<callingConvention = DW_CC_normal>
#spf = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #cu, scope = #file, name = "f", file = #file, subprogramFlags = Definition, type = #ty>
#spg = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #cu, scope = #file, name = "g", file = #file, subprogramFlags = Definition, type = #ty>
llvm.func @g(%x: i32) -> i32 {
  %y = llvm.mul %x, %x : i32 loc(fused<#spg>["a.c":2:3])
  llvm.return %y : i32 loc(fused<#spg>["a.c":3:3])
} loc(fused<#spg>["a.c":1:1])
llvm.func @f(%x: i32) -> i32 {
  %r = llvm.call @g(%x) : (i32) -> i32 loc(fused<#spf>["a.c":6:3]) // <- here
  llvm.return %r : i32 loc(fused<#spf>["a.c":7:3])
} loc(fused<#spf>["a.c":5:1])
