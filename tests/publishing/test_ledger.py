import shutil

import pytest

from werewolf_core.publishing.ledger import gather, row


@pytest.mark.parametrize(
    ("verdict", "evidence", "check"),
    [("reproduced", "exact", False), ("corrected", "proof", None), ("reproduced", "text", None)],
)
def test_no_verdict_without_its_check(verdict, evidence, check):
    with pytest.raises(AssertionError, match="eq-1"):
        row("eq-1", verdict, "printed", "derived", evidence, check)


@pytest.mark.parametrize(("verdict", "evidence"), [("fine", "exact"), ("reproduced", "hearsay")])
def test_unknown_words_are_refused(verdict, evidence):
    with pytest.raises(ValueError, match="must be one of"):
        row("eq-1", verdict, "printed", "derived", evidence, True)


def test_two_rows_for_one_item_are_refused(root, tmp_path):
    (tmp_path / "notebooks").mkdir()
    for name in ("a.ipynb", "b.ipynb"):
        shutil.copyfile(root / "notebooks" / "04-parity.ipynb", tmp_path / "notebooks" / name)
    with pytest.raises(ValueError, match="two rows"):
        gather(tmp_path)
