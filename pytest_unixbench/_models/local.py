"""`--model=local`: serve a small open model on this machine, for as long as the run lasts."""

import importlib.util
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable

from pytest_unixbench._data.errors import UsageError
from pytest_unixbench._models.server import KEY_VARIABLES
from pytest_unixbench._shell.processes import kill

DEFAULT_REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
INSTALL = "pip install 'pytest-unixbench[local]' (in a checkout: pip install '.[local]')"
# Its input closes when the run ends, however it ends. The model itself is in a child process.
_SERVE = """
import os, sys, threading
from importlib.metadata import entry_points
threading.Thread(target=lambda: (os.read(0, 1), os.killpg(0, 9)), daemon=True).start()
import torch
# Most processors only emulate the 16-bit weights' arithmetic, many times slower.
memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
if not torch.accelerator.is_available() and memory > 12 * 2**30:
    sys.argv.append("--dtype=float32")
sys.argv[0] = "transformers"
entry_points(group="console_scripts")["transformers"].load()()
"""


def repository(model: str) -> str | None:
    """The Hugging Face repository of `local` or `local:REPO`; None for any other model."""
    if model.partition(":")[0] != "local":
        return None
    return model.partition(":")[2] or DEFAULT_REPOSITORY


def check_installed() -> None:
    if missing := [
        n for n in ("torch", "transformers", "uvicorn") if not importlib.util.find_spec(n)
    ]:
        raise UsageError(f"--model=local needs {', '.join(missing)}: {INSTALL}")


class LocalServer:
    def __init__(self, name: str, progress: Callable[[str], None]) -> None:
        check_installed()
        if name.startswith("-"):
            raise UsageError(f"local:{name} does not name a model")
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}/v1"
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed by stop)
        progress(f"Starting {name} on this machine (the first use downloads it)")
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-c",
                _SERVE,
                "serve",
                name,
                "--host=127.0.0.1",
                f"--port={port}",
            ],
            stdin=subprocess.PIPE,
            stdout=self._log,
            stderr=self._log,
            # By default its threads spin while they wait, which is ruinous on a busy machine.
            env={"OMP_WAIT_POLICY": "PASSIVE"}
            | {key: value for key, value in os.environ.items() if key not in KEY_VARIABLES},
            start_new_session=True,
        )
        try:
            self._await_health(name, progress)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        with self._log, self._process:
            kill(-self._process.pid, signal.SIGKILL)

    def _await_health(self, name: str, progress: Callable[[str], None]) -> None:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        began = told = time.monotonic()
        while self._process.poll() is None:
            try:
                direct.open(self.url.removesuffix("v1") + "health", timeout=5).close()
                return
            except OSError:
                time.sleep(0.25)
            if time.monotonic() > told + 30:
                told = time.monotonic()
                progress(f"  still downloading or loading, after {told - began:.0f} s")
        self._log.seek(0)
        lines = [
            line for line in self._log.read().decode(errors="replace").splitlines() if line.strip()
        ]
        errors = [index for index, line in enumerate(lines) if re.match(r"[\w.]*Error: ", line)]
        cause = " ".join(lines[errors[-1] :][:3] if errors else lines[-3:])
        raise UsageError(f"the server for {name} did not start: {cause}")
