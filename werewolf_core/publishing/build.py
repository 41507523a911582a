"""Build the book from nothing: copy its sources, run every notebook, typeset, deliver."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import yaml

from werewolf_core.publishing.delivery import deliver, refuse_clashes
from werewolf_core.publishing.execution import BuildError, execute, in_parallel

SOURCES = ("_config.yml", "_toc.yml", "book", "notebooks")


def source_folder() -> Path:
    """The checkout that this code runs from, or else the copy of the book in the wheel."""
    package = Path(__file__).resolve().parents[1]
    in_checkout = all((package.parent / name).exists() for name in SOURCES)
    return package.parent if in_checkout else package / "_book"


def build_book(out: Path, report: Callable[[str], None], source: Path | None = None) -> Path:
    """Build the site in ``out`` and return its front page. A failure leaves ``out`` as it was."""
    source, out = source or source_folder(), out.resolve()
    refuse_clashes(out, ["index.html"])
    with tempfile.TemporaryDirectory(prefix="werewolf-") as scratch:
        stage = Path(scratch)
        _copy_sources(source, stage)
        notebooks = sorted((stage / "notebooks").glob("*.ipynb"))
        report(f"Running {len(notebooks)} notebooks from {source / 'notebooks'}")
        for line in in_parallel(execute, notebooks):
            report(line)
        report("Typesetting the pages")
        _typeset(stage)
        deliver(stage / "_build" / "html", out)
    return out / "index.html"


def _copy_sources(source: Path, stage: Path) -> None:
    for name in SOURCES:
        if (source / name).is_dir():
            shutil.copytree(source / name, stage / name, ignore=shutil.ignore_patterns(".*"))
        else:
            shutil.copyfile(source / name, stage / name)
    config = yaml.safe_load((stage / "_config.yml").read_text(encoding="utf-8"))
    config["execute"]["execute_notebooks"] = "off"  # they are about to be run, and in parallel
    (stage / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")


def _typeset(stage: Path) -> None:
    jupyter_book = [sys.executable, "-P", "-c", "from jupyter_book.cli.main import main; main()"]
    result = subprocess.run(
        [*jupyter_book, "build", str(stage), "--warningiserror", "--keep-going", "--quiet"],
        env=os.environ | {"PYTHONUTF8": "1", "NO_COLOR": "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        problems = result.stderr.split("Traceback (most recent call last)")[0] or result.stderr
        problems = problems.replace(f"{stage}{os.sep}", "").strip()
        raise BuildError(f"typesetting failed, and a warning counts as a failure:\n{problems}")
