"""`mlir-assist reduce` beside mlir-reduce, on bugs of MLIR 22.1.8."""

import shlex
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import inputs
from workloads import Tools

ROOT = Path(__file__).resolve().parent.parent
CRASH = "Stack dump"

SHIFTED_LOOP = """\
func.func @kernel(%data: memref<?xf32>, %first: index, %scale: f32) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %last = arith.addi %first, %c8 overflow<nsw> : index
  scf.for %i = %first to %last step %c1 {
    %x = memref.load %data[%i] : memref<?xf32>
    %scaled = arith.mulf %x, %scale : f32
    memref.store %scaled, %data[%i] : memref<?xf32>
  } {chosen}
  return
}
"""


@dataclass(frozen=True)
class Bug:
    title: str
    function: str
    flags: list[str]
    # What mlir-opt prints while the bug shows.
    symptom: str


def _bugs(tools: Tools) -> list[Bug]:
    def case(name: str) -> str:
        return (ROOT / f"tests/cases/{name}.mlir").read_text()

    script = tools.write("unroll.mlir", inputs.UNROLL_SCRIPT)
    return [
        Bug(
            "Coalescing crashes on a yielded inner counter",
            case("coalesce/yields-inner-induction-variable"),
            ["--affine-loop-coalescing"],
            CRASH,
        ),
        Bug(
            "`canonicalize` pairs a forall's inserts by position",
            case("fold-cast-into-forall/out-of-order-mixed-types"),
            ["--canonicalize"],
            "expected element type",
        ),
        Bug(
            "Unrolling crashes on a constant count with unknown bounds",
            SHIFTED_LOOP,
            [
                f"--transform-preload-library=transform-library-paths={script}",
                "--transform-interpreter",
            ],
            CRASH,
        ),
    ]


def _among_kernels(function: str) -> str:
    kernels = [
        path.read_text().replace("@kernel", f'@"{path.stem}"')
        for path in sorted((ROOT / "examples/kernels").glob("*.mlir"))
    ]
    kernels.insert(len(kernels) // 2, function)
    return "".join(kernels)


def _tester(tools: Tools, bug: Bug, name: str, status: int) -> Path:
    """A script that counts its runs, and exits with `status` if the bug shows."""
    opt = shlex.quote(str(tools.mlir_opt))
    path = tools.write(
        name,
        f"""\
#!/bin/sh
echo >>"$0.runs"
export LLVM_DISABLE_SYMBOLIZATION=1
{opt} "$1" {shlex.join(bug.flags)} 2>&1 | grep -q {shlex.quote(bug.symptom)} &&
  {opt} "$1" >/dev/null 2>&1 && exit {status}
exit {1 - status}
""",
    )
    path.chmod(0o755)
    tools.write(f"{name}.runs", "")
    return path


def _size(text: str) -> str:
    return f"{len(text.strip().splitlines())} lines, {len(text.encode()):,} B"


def _measure(command: list[str | Path], tester: Path) -> str:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    runs = Path(f"{tester}.runs").stat().st_size
    result = f"fails ({done.returncode})" if done.returncode else _size(done.stdout)
    return f"{result} | {seconds:.1f} s, {runs} runs"


def table(tools: Tools) -> None:
    print("\n| Bug | Input | `reduce` | Time | `mlir-reduce` | Time |")
    print("|---" * 6 + "|")
    for bug in _bugs(tools):
        text = _among_kernels(bug.function)
        path = tools.write("bug.mlir", text)
        ours = _tester(tools, bug, "ours.sh", 0)
        stock = _tester(tools, bug, "stock.sh", 1)
        tree = f"--reduction-tree=traversal-mode=0 test={stock}"
        cells = [
            bug.title,
            _size(text),
            _measure([tools.server, "reduce", path, "--test", ours], ours),
            _measure([tools.mlir_opt.with_name("mlir-reduce"), path, tree], stock),
        ]
        print("|", " | ".join(cells), "|", flush=True)
