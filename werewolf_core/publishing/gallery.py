"""The book's figures, for use outside their chapters.

``python -m werewolf_core.publishing.gallery NAME FILE`` saves one as SVG.
"""

import sys
from pathlib import Path

from werewolf_core.publishing.figures import FIGURE_MIME
from werewolf_core.publishing.ledger import outputs


def gallery(source: Path) -> dict[str, dict[str, str]]:
    """Each figure stored in the notebooks by its name, with its ``svg`` and ``alt`` text."""
    figures: dict[str, dict[str, str]] = {}
    for _, data in outputs(source, FIGURE_MIME):
        about = data[FIGURE_MIME]
        if about["name"] in figures:
            raise ValueError(f"two figures are named {about['name']}")
        figures[about["name"]] = {"alt": about["alt"], "svg": "".join(data["image/svg+xml"])}
    return figures


if __name__ == "__main__":
    name, file = sys.argv[1:]
    Path(file).write_text(gallery(Path())[name]["svg"], encoding="utf-8")
