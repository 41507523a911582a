import re
from pathlib import Path

import pytest

TEACHING = Path(__file__).parents[2] / "book" / "teaching"


def names(kind):
    return sorted(path.stem for path in (TEACHING / kind).glob("*.md"))


@pytest.mark.parametrize("name", names("slides"))
def test_a_deck_runs_offline_and_every_slide_fits(name, visit):
    page = visit(f"slides/{name}.html", from_folder=True)
    page.wait_for_function("Reveal.isReady()")
    assert page.locator("[data-mjx-error], .math:not(:has(mjx-container))").count() == 0
    for number in range(page.locator("section").count()):
        slide = page.locator("section.present")
        assert page.evaluate("Reveal.getIndices().h") == number
        assert slide.evaluate("s => s.scrollHeight <= 760 && s.scrollWidth <= 1200"), number + 1
        assert not re.search(r"[$\\]|\*\*|---", slide.inner_text())
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("name", names("slides"))
def test_a_class_page_agrees_with_its_deck(name):
    plan = (TEACHING / f"{name}.md").read_text(encoding="utf-8")
    slides = (TEACHING / "slides" / f"{name}.md").read_text(encoding="utf-8").split("\n---\n")
    assert slides[-1].strip() in plan  # the exit quiz
    assert f"–90 | {len(slides)} | Exit quiz" in plan


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", names("handouts"))
def test_each_sheet_of_a_handout_fits_its_paper(name, paper, visit):
    page = visit(f"handouts/{name}.html", from_folder=True)
    printed = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))
    assert printed == page.locator("section").count()
