"""The speed of the code that mlir-assist writes, beside oneDNN and OpenBLAS."""

import shutil
import statistics
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

from race import race
from workloads import Tools

EXAMPLES = Path(__file__).resolve().parent.parent / "examples/kernels"
# Shapes that the schedules were not worked out on.
OTHERS = Path(__file__).resolve().parent / "shapes"

# Gives the text to race, from a copy of the kernel that it may overwrite.
Rewrite = Callable[[Tools, Path], str]


def _plain(tools: Tools, kernel: Path) -> str:
    return kernel.read_text()


def _by_recipe(tools: Tools, kernel: Path) -> str:
    recipe = EXAMPLES / f"{kernel.stem}.recipe.json"
    command: list[str | Path] = [tools.server, "batch", recipe, kernel, "-w"]
    subprocess.run(command, check=True, capture_output=True)
    return kernel.read_text()


def _optimized(budget: int) -> Rewrite:
    def rewrite(tools: Tools, kernel: Path) -> str:
        flags = ["--approximate", f"--budget={budget}", "-w"]
        command: list[str | Path] = [tools.server, "optimize", kernel, *flags]
        subprocess.run(command, check=True, capture_output=True)
        return kernel.read_text()

    return rewrite


OPTIMIZED = {"First guess": _optimized(0), "30 s of search": _optimized(30)}


def _print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def _table(tools: Tools, kernels: Iterable[Path], columns: dict[str, Rewrite]) -> None:
    print()
    _print_row("Kernel", "Faster library", *columns)
    print("|---" * (len(columns) + 2) + "|")
    rows = []
    for kernel in sorted(kernels):
        races = [
            race(
                tools.mlir_opt.parent,
                rewrite(tools, Path(shutil.copy(kernel, tools.scratch))),
            )
            for rewrite in columns.values()
        ]
        rows.append([one.speed for one in races])
        library = f"{races[-1].library_name}, {races[-1].library:.3g} ms"
        _print_row(kernel.stem, library, *(f"{speed:.2f}" for speed in rows[-1]))
    means = map(statistics.geometric_mean, zip(*rows, strict=True))
    _print_row("Geometric mean", "", *(f"{mean:.2f}" for mean in means))


def kernel_recipes(tools: Tools) -> None:
    _table(tools, EXAMPLES.glob("*.mlir"), {"Plain": _plain, "Recipe": _by_recipe})


def optimize_examples(tools: Tools) -> None:
    _table(tools, EXAMPLES.glob("*.mlir"), OPTIMIZED)


def optimize_others(tools: Tools) -> None:
    _table(tools, OTHERS.glob("*.mlir"), OPTIMIZED)


def optimize_threads(tools: Tools) -> None:
    """The stock lowering has no threads, so these are the times of the reports."""
    print()
    for threads in (1, 2):
        flags = ["--budget=15", f"--threads={threads}"]
        command: list[str | Path] = [tools.server, "optimize", EXAMPLES / "matmul.mlir"]
        done = subprocess.run([*command, *flags], check=True, capture_output=True)
        summary = done.stderr.decode().partition("@")[2].partition("\n")[0]
        print(f"With --threads={threads}: @{summary}")


TABLES = {
    table.__name__: table
    for table in [kernel_recipes, optimize_examples, optimize_others, optimize_threads]
}
