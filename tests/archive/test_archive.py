"""The archive, run in a root file system that has only the C library.

`./dev` names it in ARCHIVE, and puts bench/ on PYTHONPATH.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from editor import URI, Editor

ARCHIVE = Path(os.environ["ARCHIVE"])
NAME = ARCHIVE.name.removesuffix(".tar.xz")
SYSTEM_LIBRARY = re.compile(r"/\S+/(?:libc|libm|libgcc_s|ld-linux[\w-]*)\.so\.\d+")

# Each op becomes a call: into libm, into libgcc_s, and into the server.
CALLS = """func.func @calls(%x: f64, %a: i64, %b: i64) -> (f64, i64, bf16) {
  %sin = math.sin %x : f64
  %one = arith.constant 1 : i128
  %wide = arith.extsi %a : i64 to i128
  %square = arith.muli %wide, %wide : i128
  %other = arith.extui %b : i64 to i128
  %odd = arith.ori %other, %one : i128
  %rest = arith.remsi %square, %odd : i128
  %narrow = arith.trunci %rest : i128 to i64
  %short = arith.truncf %x : f64 to bf16
  return %sin, %narrow, %short : f64, i64, bf16
}
"""


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


class ArchiveTest(unittest.TestCase):
    root: Path
    folder: Path
    server: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.root = scratch / "root"
        cls.folder = cls.root / NAME
        (cls.root / "dev").mkdir(parents=True)
        (cls.root / "dev/null").touch()
        subprocess.run(["tar", "-xf", ARCHIVE, "-C", cls.root], check=True)
        shutil.copytree(cls.folder / "examples", cls.root, dirs_exist_ok=True)
        loaded = output_of("ldd", cls.folder / "bin/mlir-assist")
        for library in SYSTEM_LIBRARY.findall(loaded):
            copy = cls.root / library.lstrip("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(library, copy)

        # Root in a container may change its root, but may not make a namespace.
        command = ["unshare", f"--root={cls.root}"]
        if os.geteuid() != 0:
            command.append("--map-root-user")
        command.append(f"/{NAME}/bin/mlir-assist")
        cls.server = scratch / "server"
        cls.server.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        cls.server.chmod(0o755)

    def run_server(self, arguments: str, status: int = 0) -> str:
        """Returns all that the command printed."""
        done = subprocess.run(
            [self.server, *shlex.split(arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def test_is_named_for_its_version(self) -> None:
        program, version, *_ = self.run_server("--version").split()
        self.assertTrue(NAME.startswith(f"{program}-{version}-linux-"), NAME)

    def test_needs_the_glibc_that_its_manual_states(self) -> None:
        needs = output_of("readelf", "--version-info", self.folder / "bin/mlir-assist")
        minor = max(map(int, re.findall(r"GLIBC_2\.(\d+)", needs)))
        for page in "README.md", "docs/install.md":
            self.assertIn(f"glibc 2.{minor}", (self.folder / page).read_text())

    def test_has_the_licences_of_what_is_linked_in(self) -> None:
        for name, words in {
            "llvm-and-mlir": "LLVM Exceptions",
            "nlohmann-json": "Niels Lohmann",
            "libstdc++": "GCC RUNTIME LIBRARY EXCEPTION",
            "zlib": "Mark Adler",
            "zstd": "Yann Collet",
        }.items():
            self.assertIn(words, (self.folder / f"licenses/{name}.txt").read_text())

    def test_lists(self) -> None:
        self.assertIn("Unroll by 4 with epilogue", self.run_server("list sum.mlir:6"))

    def test_applies_and_compares(self) -> None:
        unrolled = self.run_server("apply unroll sum.mlir:6")
        self.assertIn("%sum_main = scf.for %i = %c0 to %c8 step %c4", unrolled)
        (self.root / "right.mlir").write_text(unrolled)
        (self.root / "wrong.mlir").write_text(unrolled.replace("addf", "subf", 1))
        self.assertIn("same", self.run_server("compare sum.mlir right.mlir --time"))
        self.assertIn("different", self.run_server("compare sum.mlir wrong.mlir", 1))

    def test_compares_code_that_calls_the_system_libraries(self) -> None:
        (self.root / "calls.mlir").write_text(CALLS)
        self.assertIn("same", self.run_server("compare calls.mlir calls.mlir"))

    def test_runs_and_verifies_a_recipe(self) -> None:
        self.run_server(
            "batch tile-fuse-unroll.recipe.json tile-fuse-unroll.mlir -w --verify"
        )
        golden = Path(__file__).parents[1] / "recipes/results/tile-fuse-unroll.mlir"
        result = self.root / "tile-fuse-unroll.mlir"
        self.assertEqual(result.read_text(), golden.read_text())

    def test_runs_passes_and_confines_them(self) -> None:
        apply = "apply run-pass sum.mlir:1 pipeline="
        self.assertIn("cf.cond_br", self.run_server(apply + "convert-scf-to-cf"))
        refusal = self.run_server(apply + "snapshot-op-locations{filename=notes}", 1)
        self.assertIn("tried to write a file", refusal)
        self.assertFalse((self.root / "notes").exists())

    def test_serves_an_editor(self) -> None:
        with Editor(self.server, (self.root / "sum.mlir").read_text()) as editor:
            [loop] = editor.loops()
            editor.unroll(loop)
            self.assertIn("%sum_main", json.dumps(editor.preview(loop)))
            use = {"line": loop, "character": editor.lines[loop].index("%c10") + 1}
            [definition] = editor.call(
                "textDocument/definition",
                {"textDocument": {"uri": URI}, "position": use},
            )
            self.assertEqual(definition["range"]["start"], {"line": 3, "character": 2})
            editor.replace(loop, use["character"], use["character"], "x")
            editor.await_diagnostics()
            self.assertIn("undeclared SSA value", editor.diagnostics[0]["message"])

    def test_says_what_to_do_about_a_plugin(self) -> None:
        for command in "--stdio", "list sum.mlir":
            self.assertRegex(
                self.run_server(f"{command} --load-dialect-plugin ./toy.so", 2),
                r"plugin \./toy\.so: this server is self-contained.* Install",
            )


if __name__ == "__main__":
    unittest.main()
