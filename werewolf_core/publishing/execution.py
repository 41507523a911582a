"""Run notebooks in place, side by side, with the Python that runs this code.

``python -m werewolf_core.publishing.execution NOTEBOOK...`` renews their stored outputs.
"""

import multiprocessing
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from werewolf_core.publishing import BuildError

MAX_WORKERS = 4  # a notebook may take up to 1 GB
CELL_SECONDS = 600


class OwnKernel(AsyncKernelManager):
    """Ignores installed kernels, since one named python3 may belong to another environment.
    Where it can, it talks over a socket file: kernels that start together race for ports."""

    def __init__(self, **options: Any) -> None:
        socket = os.path.join(tempfile.gettempdir(), f"werewolf-{secrets.token_hex(8)}")
        if os.name == "posix" and len(socket) < 90:  # a socket's path must be short
            options |= {"transport": "ipc", "ip": socket}
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)


def without_colours(message: str) -> str:
    return re.sub(r"\x1b\[[0-9;]*m", "", message).strip()


def execute(path: Path) -> str:
    """Run one notebook and store its outputs. A failing cell or a warning stores nothing."""
    started = time.monotonic()
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        kernel_manager_class=OwnKernel,
        timeout=CELL_SECONDS,
        record_timing=False,
        resources={"metadata": {"path": str(path.parent)}},
    )
    try:
        client.execute(stderr=subprocess.DEVNULL)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise BuildError(f"{path.name} failed: {without_colours(str(error))}") from None
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise BuildError(f"{path.name} gave a warning: {output.text.strip()}")
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return f"{path.name} ({time.monotonic() - started:.0f} s)"


def in_parallel(work: Callable[[Any], str], jobs: Sequence[Any]) -> Iterator[str]:
    """Do the jobs on several cores, and yield a line of progress as each one ends."""
    import matplotlib.font_manager  # noqa: F401  # or the first notebook reports building its cache

    workers = max(1, min(os.cpu_count() or 1, MAX_WORKERS, len(jobs)))
    leave_ctrl_c_to_parent = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(workers, leave_ctrl_c_to_parent) as pool:
        for done, line in enumerate(pool.imap_unordered(work, jobs), start=1):
            yield f"[{done}/{len(jobs)}] {line}"


if __name__ == "__main__":
    try:
        for progress in in_parallel(execute, [Path(name) for name in sys.argv[1:]]):
            print(progress, flush=True)
    except BuildError as failure:
        sys.exit(str(failure))
