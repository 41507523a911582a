import json
import subprocess
import sys

import pytest

from werewolf_core.cli import main


def test_odds_as_json(capsys):
    assert main(["odds", "--villagers", "4", "--wolves", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "villagers": 4,
        "wolves": 1,
        "rules": "stated",
        "best_day": 2,
        "no_prophet": {"value": 7 / 15, "fraction": "7/15"},
        "fixed_day": {"value": 247 / 375, "fraction": "247/375"},
        "optimal": {"value": 263 / 375, "fraction": "263/375"},
    }


def test_odds_under_table_3s_rules(capsys):
    main(["odds", "--villagers", "4", "--wolves", "1", "--rules", "table-3"])
    assert "52/75" in capsys.readouterr().out


def test_the_readme_shows_what_odds_prints(capsys, root):
    main(["odds", "--villagers", "9", "--wolves", "2"])
    assert capsys.readouterr().out in (root / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("", "command"),
        ("odds --villagers 4", "--wolves"),
        ("odds --villagers -4 --wolves 1", "villagers"),
        ("odds --villagers 4 --wolves 1.5", "--wolves"),
        ("odds --villagers four --wolves 1", "--villagers"),
        ("odds --villagers 4000 --wolves 1", "at most"),
        ("odds --villagers 4 --wolves 1 --rules house", "stated"),
    ],
)
def test_bad_input_is_one_line(words, named):
    command = [sys.executable, "-m", "werewolf_core", *words.split()]
    result = subprocess.run(command, capture_output=True, text=True)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "")
    assert named in line


def test_book_refuses_a_folder_with_a_front_page_of_its_own(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["book", "--out", str(tmp_path)]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert (tmp_path / "index.html").read_text() == "mine"
