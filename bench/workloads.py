"""Each workload, done by mlir-assist and by the stock tools."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import inputs
from editor import Editor

T = TypeVar("T")

PROCESS_RUNS = 5
REQUEST_RUNS = 15


@dataclass(frozen=True)
class Tools:
    server: Path
    mlir_opt: Path
    stock_server: Path
    scratch: Path

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path


@dataclass(frozen=True)
class Result:
    """Both are in milliseconds, or both in megabytes."""

    ours: float
    stock: float


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _median_over(items: Iterable[T], work: Callable[[T], object]) -> float:
    return statistics.median(_milliseconds(lambda: work(item)) for item in items)  # noqa: B023


def _median(work: Callable[[], object]) -> float:
    return _median_over(range(PROCESS_RUNS), lambda _: work())


def _spread(items: Sequence[int]) -> Sequence[int]:
    """Different items, from all over the sequence."""
    return items[:: max(len(items) // REQUEST_RUNS, 1)][:REQUEST_RUNS]


def _run(*command: str | Path) -> None:
    subprocess.run(
        command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )


def _stock_unroll(tools: Tools) -> Callable[[Path], None]:
    script = tools.write("unroll.mlir", inputs.UNROLL_SCRIPT)
    preload = f"--transform-preload-library=transform-library-paths={script}"
    return lambda path: _run(
        tools.mlir_opt,
        path,
        preload,
        "--transform-interpreter=disable-expensive-checks",
    )


def _unroll_in_editor(
    tools: Tools, text: str, keystroke: Callable[[Editor, int], None] | None
) -> Result:
    with Editor(tools.server, text) as editor:
        loops = editor.loops()
        editor.unroll(loops[-1])

        def act(loop: int) -> None:
            if keystroke:
                keystroke(editor, loop)
            editor.unroll(loop)

        ours = _median_over(_spread(loops[:-1]), act)
    path, unroll = tools.write("input.mlir", text), _stock_unroll(tools)
    return Result(ours, _median(lambda: unroll(path)))


def small_functions(tools: Tools, lines: int) -> Result:
    return _unroll_in_editor(tools, inputs.small_functions(lines), Editor.type_in)


def parsed_function(tools: Tools, lines: int) -> Result:
    return _unroll_in_editor(tools, inputs.one_function(lines), None)


def edited_function(tools: Tools, lines: int) -> Result:
    return _unroll_in_editor(tools, inputs.one_function(lines), Editor.type_in)


def grown_function(tools: Tools, lines: int) -> Result:
    return _unroll_in_editor(tools, inputs.one_function(lines), Editor.add_op)


def weights(tools: Tools, megabytes: int) -> Result:
    return _unroll_in_editor(tools, inputs.with_weights(megabytes), Editor.type_in)


def _on_both_servers(
    tools: Tools,
    lines: int,
    ours: Callable[[Editor, int], None],
    stock: Callable[[Editor, int], None] | None = None,
    make_text: Callable[[int], str] = inputs.small_functions,
) -> Result:
    def measure(server: Path, act: Callable[[Editor, int], None], runs: int) -> float:
        with Editor(server, make_text(lines)) as editor:
            loops = [loop for loop in _spread(editor.loops())[:runs] for _ in range(2)]
            act(editor, loops[0])
            act(editor, loops[0])
            return _median_over(loops, lambda loop: act(editor, loop))

    return Result(
        measure(tools.server, ours, REQUEST_RUNS),
        measure(tools.stock_server, stock or ours, 3),
    )


def _after_keystroke(method: str, **params: object) -> Callable[[Editor, int], None]:
    def act(editor: Editor, loop: int) -> None:
        editor.type_in(loop)
        editor.ask_at_value(method, loop, **params)

    return act


def diagnostic(tools: Tools, lines: int) -> Result:
    return _on_both_servers(tools, lines, Editor.misspell)


def diagnostic_in_test(tools: Tools, lines: int) -> Result:
    return _on_both_servers(tools, lines, Editor.misspell, make_text=inputs.lit_test)


def definition(tools: Tools, lines: int) -> Result:
    return _on_both_servers(tools, lines, _after_keystroke("definition"))


def completion(tools: Tools, lines: int) -> Result:
    return _on_both_servers(tools, lines, _after_keystroke("completion"))


def rename(tools: Tools, lines: int) -> Result:
    # The stock server cannot rename. It finds the references.
    return _on_both_servers(
        tools,
        lines,
        _after_keystroke("rename", newName="%total"),
        _after_keystroke("references", context={"includeDeclaration": True}),
    )


def _round_trip(tools: Tools, text: str) -> float:
    path = tools.write("input.mlir", text)
    return _median(lambda: _run(tools.mlir_opt, path))


def formatting(tools: Tools, lines: int) -> Result:
    text = inputs.small_functions(lines)
    with Editor(tools.server, text) as editor:

        def act(loop: int) -> None:
            editor.replace(loop, 0, 0, " ")
            editor.format()

        ours = _median_over(_spread(editor.loops()), act)
    return Result(ours, _round_trip(tools, text))


def first_formatting(tools: Tools, lines: int) -> Result:
    text = "\n".join(map(str.lstrip, inputs.small_functions(lines).split("\n")))

    def measure() -> float:
        with Editor(tools.server, text) as editor:
            return _milliseconds(editor.format)

    ours = statistics.median(measure() for _ in range(PROCESS_RUNS))
    return Result(ours, _round_trip(tools, text))


def typing_burst(tools: Tools, lines: int) -> Result:
    def measure(server: Path) -> float:
        with Editor(server, inputs.small_functions(lines)) as editor:
            loop = editor.loops()[0]

            def burst() -> None:
                for _ in range(50):
                    editor.type_in(loop)
                editor.await_diagnostics()

            return _median_over(range(3), lambda _: burst())

    return Result(measure(tools.server), measure(tools.stock_server))


def _batch(tools: Tools, step: dict[str, object], path: Path) -> float:
    recipe = tools.write("recipe.json", json.dumps({"steps": [step]}))
    return _median(lambda: _run(tools.server, "batch", recipe, path, "-j2"))


def many_files(tools: Tools, count: int) -> Result:
    text = inputs.small_functions(12)
    paths = [tools.write(f"files{count}/{n}.mlir", text) for n in range(count)]
    step: dict[str, object] = {"action": "unroll", "at": {"op": "scf.for"}}
    unroll = _stock_unroll(tools)
    with ThreadPoolExecutor(2) as pool:
        stock = _milliseconds(lambda: list(pool.map(unroll, paths)))
    return Result(_batch(tools, step, paths[0].parent), stock)


def _recipe(tools: Tools, text: str, step: dict[str, object], stock: str) -> Result:
    path = tools.write("input.mlir", text)
    return Result(
        _batch(tools, step, path), _median(lambda: _run(tools.mlir_opt, path, stock))
    )


def unroll_recipe(tools: Tools, matches: int) -> Result:
    return _recipe(
        tools,
        inputs.affine_loops(matches),
        {"action": "unroll", "at": {"op": "affine.for"}},
        "--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=4}))",
    )


def fusion_recipe(tools: Tools, matches: int) -> Result:
    return _recipe(
        tools,
        inputs.elementwise_pairs(matches),
        {
            "action": "fuse-elementwise",
            "at": {"op": "linalg.generic"},
            "optional": True,
        },
        "--linalg-fuse-elementwise-ops",
    )


def memory(tools: Tools, lines: int) -> Result:
    # One at a time, since the two would split the pages of MLIR's library.
    text = inputs.small_functions(lines)
    with Editor(tools.server, text) as editor:
        editor.unroll(editor.loops()[0])
        editor.ask_at_value("definition", editor.loops()[0])
        ours = editor.megabytes()
    with Editor(tools.stock_server, text) as editor:
        return Result(ours, editor.megabytes())


def memory_over_edits(tools: Tools, edits: int) -> list[float]:
    """Megabytes after each fifth of the edits. Each gives a loop a new bound."""
    samples = []
    with Editor(tools.server, inputs.small_functions(120)) as editor:
        loop = editor.loops()[0]
        bound = loop - 1
        begin = editor.lines[bound].index("constant ") + len("constant ")
        for count in range(1, edits + 1):
            end = editor.lines[bound].index(" :")
            editor.replace(bound, begin, end, str(10 + count))
            editor.preview(loop)
            editor.unroll(loop)
            if count % (edits // 5) == 0:
                editor.await_diagnostics()
                samples.append(editor.megabytes())
    return samples
