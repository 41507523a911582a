"""The chapters' own checks must notice a wrong core or a wrong printed value, without nbval."""

import shutil

import pytest

from werewolf_core.publishing import BuildError
from werewolf_core.publishing.execution import execute

FAULTS = {  # the file, its true text, the fault, and a chapter that must then fail
    "base case": ("no_prophet.py", "2 * wolves >= players:", "2 * wolves >= players - 1:", "02"),
    "transition": ("hiding.py", "        villagers + 1,\n", "        villagers + 2,\n", "07"),
    "tie rule": ("rules.py", "wolves == 1 and not", "wolves == 1 and", "02"),
    "all-in": ("rules.py", "(1 << wolves)", "(2 << wolves)", "04"),
    "night after a reveal": ("revealing.py", "max(trusted - 1, 0)", "max(trusted - 2, 0)", "05"),
    "printed fraction": ("04", "33/35", "32/35", "04"),
    "printed slip put right": ("04", "39/55", "17/24", "04"),
    "printed decimal": ("08", "0.2084", "0.2085", "08"),
}


@pytest.mark.parametrize(("file", "true", "fault", "chapter"), FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_caught(file, true, fault, chapter, root, tmp_path, monkeypatch):
    shutil.copytree(root / "werewolf_core", tmp_path / "werewolf_core")
    notebook = tmp_path / "chapter.ipynb"
    shutil.copyfile(next(root.glob(f"notebooks/{chapter}-*.ipynb")), notebook)
    target = notebook if file == chapter else tmp_path / "werewolf_core" / file
    text = target.read_text(encoding="utf-8")
    assert true in text
    target.write_text(text.replace(true, fault), encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(BuildError, match="AssertionError"):
        execute(notebook)
