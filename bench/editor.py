"""A minimal LSP client that types into one document."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, Self

Message = dict[str, Any]

URI = "file:///bench.mlir"
CAPABILITIES = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
        }
    },
}
INCREMENTAL_SYNC = 2


class Editor:
    """Starts a server, opens `text` and waits for its diagnostics."""

    def __init__(self, server: Path, text: str) -> None:
        self.lines = text.split("\n")
        self.version = 1
        self.diagnostics: list[Message] = []
        self._checked = 0
        self._last_id = 0
        self._process = subprocess.Popen(
            [server, "--log=error"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._inbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        # A server may block on its output while we block on its input.
        self._reader = threading.Thread(
            target=self._read, args=(self._process.stdout,), daemon=True
        )
        self._reader.start()
        answer = self.call("initialize", {"capabilities": CAPABILITIES})
        sync = answer["capabilities"]["textDocumentSync"]
        self._incremental = sync["change"] == INCREMENTAL_SYNC
        self._notify("initialized", {})
        item = {"uri": URI, "languageId": "mlir", "version": 1, "text": text}
        self._notify("textDocument/didOpen", {"textDocument": item})
        self.await_diagnostics()
        if self.diagnostics:
            raise RuntimeError(f"the input is not valid: {self.diagnostics}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._process:  # Closes the pipes, and waits.
            self._process.kill()
            self._reader.join()

    def _read(self, stream: IO[bytes]) -> None:
        while header := stream.readline():
            stream.readline()
            self._inbox.put(json.loads(stream.read(int(header.split(b":")[1]))))
        self._inbox.put(None)

    def _send(self, message: Message) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        assert self._process.stdin
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._process.stdin.flush()

    def _notify(self, method: str, params: Message) -> None:
        self._send({"method": method, "params": params})

    def _receive_until(self, done: Callable[[Message], bool]) -> Message:
        while message := self._inbox.get():
            if message.get("method") == "textDocument/publishDiagnostics":
                self.diagnostics = message["params"]["diagnostics"]
                self._checked = message["params"]["version"]
            if done(message):
                return message
        raise RuntimeError("the server died")

    def call(self, method: str, params: Message) -> Any:
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": params})
        reply = self._receive_until(lambda message: message.get("id") == self._last_id)
        if "error" in reply:
            raise RuntimeError(f"{method} failed: {reply['error']}")
        return reply["result"]

    def await_diagnostics(self) -> None:
        if self._checked != self.version:
            self._receive_until(lambda _: self._checked == self.version)

    def replace(self, line: int, begin: int, end: int, text: str) -> None:
        """Changes some columns of one line, in the form that the server asked for."""
        self.lines[line] = self.lines[line][:begin] + text + self.lines[line][end:]
        self.version += 1
        change: Message = {"text": text}
        if self._incremental:
            change["range"] = {
                "start": {"line": line, "character": begin},
                "end": {"line": line, "character": end},
            }
        else:
            change["text"] = "\n".join(self.lines)
        self._notify(
            "textDocument/didChange",
            {
                "textDocument": {"uri": URI, "version": self.version},
                "contentChanges": [change],
            },
        )

    def loops(self) -> list[int]:
        return [n for n, line in enumerate(self.lines) if "scf.for" in line[:80]]

    def type_in(self, loop: int) -> None:
        """Turns the loop's addition into a subtraction, or back."""
        line = loop + 3
        at = self.lines[line].index("arith.") + len("arith.")
        self.replace(line, at, at + 3, "sub" if "addf" in self.lines[line] else "add")

    def misspell(self, loop: int) -> None:
        """Breaks the loop's addition or mends it, and waits for the verdict."""
        line = loop + 3
        at = self.lines[line].index("%acc") + len("%acc")
        is_broken = self.lines[line][at] == "x"
        self.replace(line, at, at + is_broken, "" if is_broken else "x")
        self.await_diagnostics()
        assert bool(self.diagnostics) != is_broken

    def ask_at_value(self, method: str, loop: int, **params: object) -> None:
        """Asks about the first operand of the loop's addition."""
        line = loop + 3
        cursor = {"line": line, "character": self.lines[line].index("%acc") + 1}
        answer = self.call(
            f"textDocument/{method}",
            {"textDocument": {"uri": URI}, "position": cursor, **params},
        )
        assert answer

    def add_op(self, loop: int) -> None:
        """Puts an op in front of the loop's addition."""
        self.replace(loop + 3, 4, 4, "%new = arith.negf %x : f32 ")

    def _on_loop(self, loop: int) -> Message:
        return {"line": loop, "character": self.lines[loop].index("scf.for") + 1}

    def unroll(self, loop: int) -> None:
        """Asks for the menu, and resolves its "Unroll by 4"."""
        cursor = self._on_loop(loop)
        menu = self.call(
            "textDocument/codeAction",
            {
                "textDocument": {"uri": URI},
                "range": {"start": cursor, "end": cursor},
                "context": {"diagnostics": [], "triggerKind": 1},
            },
        )
        action = next(a for a in menu if a["title"].startswith("Unroll by 4"))
        edit = self.call("codeAction/resolve", action)["edit"]
        assert edit["documentChanges"][0]["edits"]

    def format(self) -> None:
        """Asks for the edits that format the whole document, which must be untidy."""
        options = {"tabSize": 2, "insertSpaces": True}
        edits = self.call(
            "textDocument/formatting",
            {"textDocument": {"uri": URI}, "options": options},
        )
        assert edits

    def preview(self, loop: int) -> Any:
        return self.call(
            "textDocument/hover",
            {"textDocument": {"uri": URI}, "position": self._on_loop(loop)},
        )

    def megabytes(self) -> float:
        """The proportional set size of the server and its children."""
        pid = self._process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        rollups = (
            Path(f"/proc/{p}/smaps_rollup").read_text() for p in [pid, *children]
        )
        return sum(int(text.split("\nPss:")[1].split()[0]) for text in rollups) / 1024
