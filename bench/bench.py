"""Measures mlir-assist beside the stock tools. See docs/performance.md."""

import argparse
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import dumps
import kernels
import reduction
import workloads
from workloads import Result, Tools


@dataclass(frozen=True)
class Row:
    measure: Callable[[Tools, int], Result]
    size: int
    work: str
    # The least that stock / ours should be.
    target: float | None
    unit: str = "ms"


ROWS = [
    Row(
        workloads.small_functions,
        100_000,
        "{:,} lines of small functions: keystroke, menu, edit",
        30,
    ),
    Row(
        workloads.parsed_function,
        20_000,
        "One function of {:,} lines, parsed: menu, edit",
        5,
    ),
    Row(
        workloads.edited_function,
        20_000,
        "One function of {:,} lines: keystroke, menu, edit",
        1,
    ),
    Row(
        workloads.grown_function,
        20_000,
        "One function of {:,} lines: a new op, menu, edit",
        1,
    ),
    Row(workloads.diagnostic, 100_000, "{:,} lines: keystroke, diagnostic", 50),
    Row(workloads.definition, 100_000, "{:,} lines: keystroke, definition", None),
    Row(workloads.completion, 100_000, "{:,} lines: keystroke, completion", None),
    Row(workloads.rename, 100_000, "{:,} lines: keystroke, rename", None),
    Row(workloads.formatting, 100_000, "{:,} lines: keystroke, format", 10),
    Row(
        workloads.first_formatting,
        100_000,
        "{:,} lines without indentation: first format",
        None,
    ),
    Row(
        workloads.typing_burst,
        10_000,
        "50 keystrokes in {:,} lines, to the last diagnostics",
        8,
    ),
    Row(workloads.many_files, 200, "Batch over {:,} small files", 8),
    Row(workloads.unroll_recipe, 1_000, "Recipe: {:,} unrolls in one function", 0.7),
    Row(workloads.fusion_recipe, 1_000, "Recipe: {:,} fusions in one function", 1 / 3),
    Row(workloads.memory, 100_000, "Memory at {:,} lines", 1, "MB"),
    Row(
        workloads.weights,
        4,
        "Beside a literal and a blob of {} MB each: keystroke, menu, edit",
        None,
    ),
]
FLAT_MEMORY = "memory_over_edits"
TABLES = {**kernels.TABLES, "reduction": reduction.table, "dumps": dumps.table}


def report(row: Row, tools: Tools, scale: bool) -> None:
    result = row.measure(tools, row.size)
    ratio = result.stock / result.ours
    cells = [
        row.work.format(row.size),
        f"{result.ours:,.1f} {row.unit}",
        f"{result.stock:,.0f} {row.unit}",
        f"{ratio:.2f}",
        f"{row.target:.2g}{' MISSED' * (ratio < row.target)}" if row.target else "",
    ]
    if scale:
        larger = row.measure(tools, 10 * row.size)
        cells.append(
            f"{larger.ours / result.ours:.1f} ({larger.stock / result.stock:.1f})"
        )
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    names = [*(row.measure.__name__ for row in ROWS), FLAT_MEMORY, *TABLES]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(names))
    parser.add_argument("--server", type=Path, required=True)
    parser.add_argument(
        "--stock",
        type=Path,
        default="/usr/lib/llvm-22/bin",
        help="the folder of mlir-opt and mlir-lsp-server",
    )
    parser.add_argument(
        "--scale", action="store_true", help="also run each row at ten times its size"
    )
    arguments = parser.parse_args()
    chosen = set(arguments.rows or names)
    if unknown := chosen.difference(names):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")

    heads = ["Work", "Ours", "Stock", "Stock / ours", "Target"]
    heads += ["Growth at 10× (stock's)"] * arguments.scale
    if any(row.measure.__name__ in chosen for row in ROWS):
        print("|", " | ".join(heads), "|\n" + "|---" * len(heads) + "|")
    with tempfile.TemporaryDirectory() as scratch:
        tools = Tools(
            arguments.server,
            arguments.stock / "mlir-opt",
            arguments.stock / "mlir-lsp-server",
            Path(scratch),
        )
        for row in ROWS:
            if row.measure.__name__ in chosen:
                report(row, tools, arguments.scale)
        if FLAT_MEMORY in chosen:
            samples = workloads.memory_over_edits(tools, 5_000)
            figures = ", ".join(f"{sample:.0f}" for sample in samples)
            print(f"\nMB after each 1,000 edits and previews: {figures}")
        for name, table in TABLES.items():
            if name in chosen:
                table(tools)


if __name__ == "__main__":
    main()
