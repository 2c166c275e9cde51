"""Generates the MLIR that the benchmarks work on."""

import random

CONSTANTS = """\
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
"""

# mlir-opt's transform script finds its one loop by this attribute.
CHOSEN = " {chosen}"


def _sum_loop(result: str, init: str, attributes: str = "") -> str:
    return f"""\
  {result} = scf.for %i = %c0 to %c10 step %c1 iter_args(%acc = {init}) -> f32 {{
    // Running total.
    %x = memref.load %data[%i] : memref<10xf32>
    %next = arith.addf %acc, %x : f32
    scf.yield %next : f32
  }}{attributes}
"""


def _sum_function(name: str, body: str, result: str) -> str:
    return (
        f"func.func @{name}(%data: memref<10xf32>, %init: f32) -> f32 {{\n"
        f"{CONSTANTS}{body}  return {result} : f32\n}}\n"
    )


def small_functions(lines: int) -> str:
    """Functions of 12 lines, each with one loop."""
    count = max(lines // 12, 1)
    return "".join(
        _sum_function(
            f"sum{n}", _sum_loop("%sum", "%init", CHOSEN * (n == count // 2)), "%sum"
        )
        for n in range(count)
    )


def one_function(lines: int) -> str:
    """A chain of loops of 6 lines each."""
    count = lines // 6
    body = "".join(
        _sum_loop(
            f"%sum{n}", f"%sum{n - 1}" if n else "%init", CHOSEN * (n == count // 2)
        )
        for n in range(count)
    )
    return _sum_function("chain", body, f"%sum{count - 1}")


def chained_functions(count: int, lines: int) -> str:
    """Several of `one_function`, whose loads go through an affine map."""
    index = "%j = affine.apply affine_map<(i) -> (9 - i)>(%i)\n    "
    load = "%x = memref.load %data"
    text = one_function(lines).replace(f"{load}[%i]", f"{index}{load}[%j]")
    return "".join(text.replace("@chain", f"@chain{n}") for n in range(count))


def with_weights(megabytes: int) -> str:
    """A small function that holds a literal and a resource, each of this size."""
    numbers = random.Random(0)
    count = (megabytes << 20) // 10
    literal = ", ".join(f"{numbers.random():.6f}" for _ in range(count))
    blob_count = (megabytes << 20) // 8
    blob = numbers.randbytes(4 * blob_count).hex().upper()
    body = (
        f"  %table = arith.constant dense<[{literal}]> : tensor<{count}xf32>\n"
        f"  %weights = arith.constant dense_resource<w> : tensor<{blob_count}xf32>\n"
        + "".join(_sum_loop(f"%sum{n}", "%init", CHOSEN * (n == 0)) for n in range(20))
    )
    return (
        _sum_function("weighted", body, "%sum0")
        + '{-#\n  dialect_resources: {\n    builtin: {\n      w: "0x04000000'
        + blob
        + '"\n    }\n  }\n#-}\n'
    )


def affine_loops(count: int) -> str:
    """One function with this many affine loops."""
    loop = """\
  affine.for %i = 0 to 10 {
    %x = affine.load %data[%i] : memref<10xf32>
    %square = arith.mulf %x, %x : f32
    affine.store %square, %data[%i] : memref<10xf32>
  }
"""
    return f"func.func @squares(%data: memref<10xf32>) {{\n{loop * count}  return\n}}\n"


def elementwise_pairs(count: int) -> str:
    """One function with this many producers that fuse into their consumers."""
    tensor = "tensor<8x16xf32>"

    def generic(result: str, source: str, op: str) -> str:
        return f"""\
  {result} = linalg.generic {{indexing_maps = [#id, #id], iterator_types = \
["parallel", "parallel"]}} ins({source} : {tensor}) outs(%empty : {tensor}) {{
  ^bb0(%in: f32, %out: f32):
    %y = {op} %in : f32
    linalg.yield %y : f32
  }} -> {tensor}
"""

    body = "".join(
        generic(f"%exp{n}", "%input", "math.exp")
        + generic(f"%neg{n}", f"%exp{n}", "arith.negf")
        + f"  call @use(%neg{n}) : ({tensor}) -> ()\n"
        for n in range(count)
    )
    return (
        "#id = affine_map<(i, j) -> (i, j)>\n"
        f"func.func private @use({tensor})\n"
        f"func.func @pairs(%input: {tensor}) {{\n"
        f"  %empty = tensor.empty() : {tensor}\n{body}  return\n}}\n"
    )


UNROLL_SCRIPT = """\
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(
      %root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} attributes {chosen}
      in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %loop {factor = 4} : !transform.any_op
    transform.yield
  }
}
"""
