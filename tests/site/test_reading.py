"""Every page in a real browser."""

from pathlib import Path

import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

TOC = yaml.safe_load((Path(__file__).parents[2] / "_toc.yml").read_text(encoding="utf-8"))
PAGES = [TOC["root"], *(chapter["file"] for part in TOC["parts"] for chapter in part["chapters"])]
UNFOLD = "document.querySelectorAll('article details').forEach(d => { d.open = true })"
SETTLE = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def serious_violations(page):
    page.evaluate(SETTLE)
    violations = (
        Axe()
        .run(page, "article.bd-article", {"preload": False, "resultTypes": ["violations"]})
        .response["violations"]
    )
    return [
        (violation["id"], [node["html"][:100] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("name", PAGES)
def test_on_a_desktop_in_light_from_a_sub_path(name, visit):
    page = visit(f"{name}.html")
    page.evaluate(UNFOLD)
    assert page.locator("[data-mjx-error], .math:not(:has(mjx-container))").count() == 0
    prose = page.evaluate("""() => {
        const copy = document.querySelector('article.bd-article').cloneNode(true);
        copy.querySelectorAll('pre, code, script, .math').forEach(e => e.remove());
        return copy.textContent }""")
    assert not [raw for raw in ("$", "\\", "| ---", "**", "{{", ":::") if raw in prose]
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert not serious_violations(page)


@pytest.mark.parametrize("name", PAGES)
def test_on_a_phone_in_the_dark_from_a_folder(name, visit):
    page = visit(f"{name}.html", from_folder=True, width=375, color_scheme="dark")
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.dataset.theme") == "dark"
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    cut_off = page.evaluate("""() =>
        [...document.querySelectorAll('article :is(p, li, dd, figure)')]
        .filter(e => !e.closest('table') && e.scrollWidth > e.clientWidth + 2 && e.clientWidth)
        .map(e => e.textContent.slice(0, 60))""")
    assert not cut_off
    grounds = (
        "[...document.querySelectorAll('figure img')].map(i => getComputedStyle(i).backgroundColor)"
    )
    assert set(page.evaluate(grounds)) <= {"rgb(255, 255, 255)"}
    assert not serious_violations(page)


@pytest.mark.parametrize("from_folder", [False, True])
def test_the_front_door_and_search(visit, from_folder):
    page = visit("book/index.html", from_folder=from_folder)
    page.goto(page.url.replace("book/index.html", "index.html"))
    page.wait_for_url("**/book/index.html")
    page.locator("button.search-button-field:visible").click()
    page.locator("input[type=search]:visible").fill("unravelling")
    page.keyboard.press("Enter")
    page.locator("#search-results a", has_text="Is it an equilibrium?").first.click()
    expect(page.locator("article h1")).to_contain_text("Is it an equilibrium?")


@pytest.mark.parametrize(("width", "open_at_first"), [(375, False), (1280, True)])
def test_the_sidebar_button(visit, width, open_at_first):
    page = visit("book/index.html", width=width)
    link = page.locator(".bd-docs-nav a", has_text="Beliefs")
    (expect(link).to_be_in_viewport if open_at_first else expect(link).not_to_be_in_viewport)()
    page.locator("button.primary-toggle:visible").click()
    (expect(link).not_to_be_in_viewport if open_at_first else expect(link).to_be_in_viewport)()
