import json
import re

import pytest
from bs4 import BeautifulSoup

from werewolf_core.publishing.ledger import EVIDENCE, VERDICTS, gather

NUMBERED = {"eq": 82, "table": 4, "figure": 9, "claim": 2}
UNNUMBERED = """
    fair-draw uniquely-optimal one-against-one all-in-dominates monotonicity
    random-strategy-equilibrium parity-theorem honesty-rule evident-optimality formula-u
    table-3-days table-3-rounding prophet-helps no-check-branch numbering example-4-4
    example-constants example-first-value example-all-reveal claim-2-strictness
    prophet-equilibrium targets-after-reveal
"""
FAULTY = ("corrected", "refuted", "unproved")


@pytest.fixture(scope="module")
def rows(site):
    return json.loads((site / "ledger.json").read_text(encoding="utf-8"))


def linked_items(page):
    links = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser").select("article a[href]")
    return {match[1] for link in links if (match := re.search(r"#ledger-(.*)", link["href"]))}


def test_every_item_of_the_paper_has_one_row(rows):
    numbered = [f"{kind}-{n}" for kind, last in NUMBERED.items() for n in range(1, last + 1)]
    assert sorted(row["item"] for row in rows) == sorted(numbered + UNNUMBERED.split())


def test_every_row_is_whole(rows):
    for row in rows:
        assert row["verdict"] in VERDICTS
        assert row["evidence"] in EVIDENCE
        assert row["printed"]
        assert row["derived"]


def test_every_row_leads_to_its_cell(rows, site):
    for row in rows:
        page, anchor = row["url"].split("#")
        assert f'id="{anchor}"' in (site / page).read_text(encoding="utf-8")


def test_a_fresh_run_gives_the_stored_verdicts(rows, root):
    assert rows == list(gather(root).values())


def test_the_ledger_page_shows_every_row(rows, site):
    assert linked_items(site / "book" / "ledger.html") == {row["item"] for row in rows}


def test_the_errata_hold_every_fault_and_nothing_else(rows, site):
    faults = {row["item"] for row in rows if row["verdict"] in FAULTY}
    assert linked_items(site / "book" / "errata.html") == faults
