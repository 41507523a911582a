"""The ledger: a chapter records a verdict on each item of the paper, beside the check for it.

The rows live in the notebooks' outputs and nowhere else. The site gathers them from there.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from IPython.display import display

LEDGER_MIME = "application/vnd.werewolf.ledger+json"
VERDICTS = ("reproduced", "corrected", "refuted", "unproved", "definition", "reconstructed")
EVIDENCE = ("symbolic", "proof", "exact", "simulation", "text")


@dataclass(frozen=True)
class Row:
    """One item of the paper. The texts are Markdown, on one line each."""

    item: str  # eq-17, table-3, figure-4, claim-1, or a few words for an unnumbered claim
    verdict: str
    printed: str
    derived: str
    evidence: str
    scope: str = ""  # the range over which the evidence holds
    example: str = ""  # the smallest case that shows a fault
    title: str = ""  # for unnumbered items


def row(
    item: str,
    verdict: str,
    printed: str,
    derived: str,
    evidence: str,
    check: object = None,
    **more: str,
) -> Row:
    """A row, provided that the ``check`` behind its verdict came out true.

    ``evidence`` is a kind, perhaps with its range: ``"exact: up to 60 players"``. Only a row
    that rests on the paper's ``text``, such as a definition, goes without a check.
    """
    kind, _, scope = evidence.partition(": ")
    if verdict not in VERDICTS or kind not in EVIDENCE:
        raise ValueError(f"{item}: verdict must be one of {VERDICTS}, evidence of {EVIDENCE}")
    unchecked = check is None and kind == "text" and verdict != "reproduced"
    if not unchecked and not check:
        raise AssertionError(f"{item}: the check behind the verdict '{verdict}' failed")
    texts = {"printed": printed, "derived": derived, "scope": scope, **more}
    texts["title"] = more.get("title") or _title(item)
    return Row(item, verdict, evidence=kind, **{k: " ".join(v.split()) for k, v in texts.items()})


def record(*rows: Row) -> None:
    """Put rows into the ledger, and leave one quiet line on the page."""
    parts = []
    for verdict in VERDICTS:
        if titles := [row.title for row in rows if row.verdict == verdict]:
            parts.append(f"{', '.join(_in_runs(titles))}: {verdict}")
    line = f"[Ledger](../book/ledger.md) · {' · '.join(parts)}"
    content = {"rows": [asdict(row) for row in rows], "line": line}
    display({LEDGER_MIME: content, "text/markdown": line}, raw=True)


def outputs(source: Path, mime: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each output of that type in the book's notebooks, with the name of its page."""
    for path in sorted((source / "notebooks").glob("*.ipynb")):
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            for output in cell.get("outputs", []):
                if mime in output.get("data", {}):
                    yield f"notebooks/{path.stem}", output["data"]


def gather(source: Path) -> dict[str, dict[str, str]]:
    """Every row by its item, with the address of its cell relative to the site's root."""
    rows: dict[str, dict[str, str]] = {}
    for page, data in outputs(source, LEDGER_MIME):
        for entry in data[LEDGER_MIME]["rows"]:
            if entry["item"] in rows:
                raise ValueError(f"the ledger has two rows for {entry['item']}")
            rows[entry["item"]] = entry | {"url": f"{page}.html#ledger-{entry['item']}"}
    return rows


def _title(item: str) -> str:
    numbered = re.fullmatch(r"(eq|table|figure|claim)-(\d+)", item)
    if not numbered:
        raise ValueError(f"{item}: an unnumbered item needs a title")
    kind, number = numbered.groups()
    return f"({number})" if kind == "eq" else f"{kind.title()} {number}"


def _in_runs(titles: list[str]) -> Iterator[str]:
    """
    >>> list(_in_runs(["(1)", "(2)", "(3)", "(5)", "Table 1"]))
    ['(1) to (3)', '(5)', 'Table 1']
    """
    numbers = sorted(int(title[1:-1]) for title in titles if re.fullmatch(r"\(\d+\)", title))
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [f"({number})" for _, number in group]
        yield from [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    yield from (title for title in titles if not re.fullmatch(r"\(\d+\)", title))
