"""The built site, read as files."""

from functools import cache
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup


@cache
def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@cache
def anchors(path):
    return {element["id"] for element in parse(path).select("[id]")}


def pages(site):
    return [*site.glob("book/**/*.html"), *site.glob("notebooks/*.html")]


def leads_somewhere(page, address):
    parts = urlsplit(address)
    target = (page.parent / unquote(parts.path)).resolve() if parts.path else page
    return target.is_file() and (not parts.fragment or unquote(parts.fragment) in anchors(target))


def test_every_chapter_is_there(site, root):
    assert {p.stem for p in site.glob("notebooks/*.html")} == {
        p.stem for p in root.glob("notebooks/*.ipynb")
    }


def test_no_broken_link_or_anchor(site):
    broken = [
        (page.name, address)
        for page in pages(site)
        for element in parse(page).select("[href], [src]")
        for address in [element.get("href") or element.get("src", "")]
        if not urlsplit(address).scheme and not leads_somewhere(page, address)
    ]
    assert not broken


def test_every_figure_has_a_caption_and_alt_text(site):
    images = [image for page in pages(site) for image in parse(page).select("article img")]
    assert {f"figure-{n}" for n in range(1, 10)} <= {
        i.find_parent("figure").get("id") for i in images
    }
    for image in images:
        assert len(image["alt"].split()) > 5
        assert image.find_parent("figure").figcaption.text.strip()
