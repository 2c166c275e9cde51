"""Times a kernel beside oneDNN and OpenBLAS on one thread, and checks its values.

A kernel's `// peer:` line names the library call. It is lowered by the stock
tools alone, and compiled for this CPU. The libraries come from conda-forge.
"""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parent / "libraries"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "mlir-assist")
LOWERING = [
    f"--transform-preload-library=transform-library-paths={FOLDER}/lower.transform",
    *(FOLDER / "lowering.txt").read_text().split(),
]


@dataclass(frozen=True)
class Race:
    """In milliseconds: our kernel, and the faster library."""

    ours: float
    library: float
    library_name: str

    @property
    def speed(self) -> float:
        return self.library / self.ours


def _tool(*command: str | Path, text: str = "") -> str:
    env = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
    done = subprocess.run(
        command,
        input=text,
        text=True,
        capture_output=True,
        check=False,
        env=env | {"OMP_NUM_THREADS": "1"},
    )
    if done.returncode:
        raise RuntimeError(f"{command[0]}: {done.stderr.strip() or done.returncode}")
    return done.stdout


def _build_peers(llvm: Path) -> Path:
    env, program, source = CACHE / "libraries", CACHE / "peers", FOLDER / "peers.cpp"
    if not (env / "lib/libdnnl.so").exists():
        channel = ["--override-channels", "-c", "conda-forge"]
        packages = ["onednn>=3.11", "openblas"]
        _tool("micromamba", "create", "-qy", "-p", env, *channel, *packages)
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        flags = ["-std=c++20", "-O3", "-march=native", f"-I{env}/include"]
        links = [f"-L{env}/lib", f"-Wl,-rpath,{env}/lib", "-ldnnl", "-lopenblas"]
        _tool(llvm / "clang++", *flags, source, "-o", program, *links)
    return program


def _with_entry(llvm: Path, kernel: str) -> str:
    """Adds @entry, which calls @kernel on buffers. The last is the output."""
    module = _tool(llvm / "mlir-opt", text=kernel).rstrip().removesuffix("}")
    signature = module.partition("@kernel(")[2].partition(")")[0]
    types = re.findall(r"(?:tensor|memref)<[^>]*>", signature)
    buffers = [t.replace("tensor", "memref") for t in types]
    last = len(types) - 1
    operands = ", ".join(f"%{'tm'[types == buffers]}{n}" for n in range(last + 1))
    call = f"func.call @kernel({operands}) : ({', '.join(types)})"
    body = [f"{call} -> ()"]
    if types != buffers:
        body = [
            f"%t{n} = bufferization.to_tensor %m{n} restrict"
            f" {'writable' * (n == last)} : {buffers[n]} to {types[n]}"
            for n in range(last + 1)
        ] + [
            f"%r = {call} -> {types[last]}",
            (
                "bufferization.materialize_in_destination %r in restrict writable"
                f" %m{last} : ({types[last]}, {buffers[last]}) -> ()"
            ),
        ]
    arguments = ", ".join(f"%m{n}: {m} {{llvm.noalias}}" for n, m in enumerate(buffers))
    lines = [f"func.func @entry({arguments}) {{", *body, "return", "}}"]
    private = module.replace("func.func @kernel", "func.func private @kernel")
    return private + "\n".join(lines)


def race(llvm: Path, kernel: str) -> Race:
    """`llvm` is the folder of the stock tools."""
    lowered = _tool(llvm / "mlir-opt", *LOWERING, text=_with_entry(llvm, kernel))
    ir = _tool(llvm / "mlir-translate", "--mlir-to-llvmir", text=lowered)
    peer = kernel.partition("// peer: ")[2].partition("\n")[0].split()
    lib = llvm.parent / "lib"
    flags = ["-O3", "-march=native", "-shared", "-fPIC", "-w", "-xir", "-"]
    links = ["-lm", f"-L{lib}", f"-Wl,-rpath,{lib}", "-lmlir_c_runner_utils"]
    with tempfile.TemporaryDirectory() as folder:
        _tool(llvm / "clang", *flags, "-o", f"{folder}/k.so", *links, text=ir)
        lines = _tool(_build_peers(llvm), f"{folder}/k.so", *peer).splitlines()
    times = {name: float(time) for name, time in map(str.split, lines)}
    ours = times.pop("ours")
    fastest = min(times, key=times.__getitem__)
    return Race(ours, times[fastest], fastest)
