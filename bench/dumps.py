"""Reading a large dump, beside grep."""

import statistics
import subprocess
import time
from pathlib import Path

import inputs
from workloads import PROCESS_RUNS, Tools

DUMP_BYTES = 200_000_000
TARGET_SECONDS = 2

# Where its output is thrown away, grep stops at the first match.
GREP = 'grep -n "IR Dump" "$0" | cat'
PIPELINES = {
    "Of modules": "canonicalize,cse,symbol-dce,loop-invariant-code-motion",
    "Of functions and modules in turn": "func.func(canonicalize),symbol-dce",
}


def _seconds(*command: str | Path, errors: Path | None = None) -> float:
    start = time.perf_counter()
    with open(errors or "/dev/null", "w") as stderr:
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=stderr)
    return time.perf_counter() - start


def table(tools: Tools) -> None:
    print("\n| Dump | Passes | Listing them | Target | One diff | `grep` for the banners |")
    print("|---" * 6 + "|")
    source = tools.write("traced.mlir", inputs.chained_functions(20, 500))
    dump = tools.scratch / "dump.mlir"
    for title, passes in PIPELINES.items():
        pipeline = f"--pass-pipeline=builtin.module({passes})"
        flags = [pipeline, "--mlir-print-ir-after-all"]
        _seconds(tools.mlir_opt, source, *flags, errors=dump)
        # Printing is slow, so one run stands for many. Each undoes the one before.
        text = dump.read_text()
        text += text.replace("arith.addf", "arith.subf")
        text *= -(-DUMP_BYTES // len(text))
        dump.write_text(text)
        count = text.count("IR Dump")

        def median(*command: str | Path) -> float:
            return statistics.median(_seconds(*command) for _ in range(PROCESS_RUNS))

        listing = median(tools.server, "trace", dump, "--list")
        step = text[: text.index("arith.subf")].count("IR Dump")
        cells = [
            f"{title}, {len(text) / 1e6:.0f} MB",
            f"{count:,}",
            f"{listing:.2f} s",
            f"{TARGET_SECONDS} s{' MISSED' * (listing > TARGET_SECONDS)}",
            f"{median(tools.server, 'trace', dump, f'--step={step}'):.2f} s",
            f"{median('sh', '-c', GREP, dump):.2f} s",
        ]
        print("|", " | ".join(cells), "|", flush=True)
