import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from werewolf_core import best_fixed_day, fixed_day_value, table_game, wolves_win
from werewolf_core.table_game import (
    PAPER_GAME,
    BuiltIn,
    Game,
    HouseRules,
    IllegalMove,
    Player,
    Speech,
    play_many,
)
from werewolf_core.table_game.house_rules import EXTRAS

ALL_SETS = [roles for size in range(len(EXTRAS) + 1) for roles in combinations(EXTRAS, size)]
any_rules = st.builds(
    HouseRules,
    st.sampled_from(["nobody", "revote", "lot"]),
    *[st.booleans()] * 5,
)


def watched(strategy, views):
    def sit(view, rng):
        views.append(view)
        return strategy(view, rng)

    return sit


def play_and_check(villagers, wolves, roles, strategy, **options):
    views = []
    game = Game(villagers, wolves, roles, strategy=watched(strategy, views), **options)
    board = views[0].board
    while game.question:
        seat, action, choices = game.question
        assert (seat in board.alive) == (action not in ("shoot", "bequeath"))
        player = game._players[seat]
        game.answer(player.speak() if action == "speak" else getattr(player, action)(choices))

    role = {view.seat: view.role for view in views}
    for view in views:  # each knows only truths, and only those that its role may know
        assert view.known.items() <= role.items()
        assert not view.known or view.role in ("wolf", "prophet", "little-girl")
        assert not view.victims or view.role in ("wolf", "witch")
        assert not view.lovers or view.role == "cupid" or view.seat in view.lovers
        assert len({lover in board.alive for lover in view.lovers}) <= 1
    assert board.shown.items() <= role.items()
    assert not set(board.shown) & set(board.alive)
    pack = sum(role[seat] == "wolf" for seat in board.alive)
    others = len(board.alive) - pack
    assert {
        "citizens": others and not pack,
        "wolves": pack > others if board.rules.majority_wins else pack and not others,
        "lovers": pack == others == 1,
        "nobody": not board.alive,
    }[game.outcome]
    again = Game(villagers, wolves, roles, strategy=strategy, **options)
    assert (again.play(), again.transcript()) == (game.outcome, game.transcript())


@pytest.mark.parametrize("strategy", [Player, BuiltIn])
def test_every_set_of_roles(strategy):
    for seed, roles in enumerate(ALL_SETS):
        for villagers, wolves in [(2, 1), (7, 4)]:
            play_and_check(villagers, wolves, roles, strategy, seed=seed)


@given(
    st.integers(2, 7),
    st.integers(1, 4),
    st.sampled_from(ALL_SETS),
    any_rules,
    st.integers(0, 10**6),
)
def test_any_table_under_any_rules(villagers, wolves, roles, rules, seed):
    for strategy in (Player, BuiltIn):
        play_and_check(villagers, wolves, roles, strategy, rules=rules, seed=seed)


@pytest.mark.parametrize(("villagers", "wolves"), [(2, 1), (3, 2), (4, 2), (4, 3), (9, 2)])
def test_the_papers_rules_give_the_exact_values(villagers, wolves):
    day = best_fixed_day(villagers, wolves)
    exact = {
        (): 1 - wolves_win(villagers + wolves, wolves),
        ("prophet",): fixed_day_value(villagers, wolves, day),
    }
    for roles, chance in exact.items():
        wins = play_many(villagers, wolves, roles, games=5000, rules=PAPER_GAME, seed=3)
        assert binomtest(wins["citizens"], 5000, float(chance)).pvalue > 1e-4
        assert wins["citizens"] + wins["wolves"] == 5000


def test_an_illegal_move_names_seat_and_rule_and_changes_nothing():
    game, twin = (Game(4, 3, EXTRAS, seed=5) for _ in range(2))
    bad_speeches = [None, Speech("1"), Speech(1, "<b>"), Speech(1, "", (99,)), Speech(1, "", [1])]
    while game.question:
        question, before = game.question, game.transcript()
        seat, action, options = question
        for move in (
            bad_speeches
            if action == "speak"
            else [99, 0, "x", [1], *([1] if action == "peek" else [True, 1.0])]
        ):
            with pytest.raises(IllegalMove, match=f"^seat {seat} "):
                game.answer(move)
        assert (game.question, game.transcript()) == (question, before)
        player = game._players[seat]
        move = player.speak() if action == "speak" else getattr(player, action)(options)
        game.answer(np.int64(move) if type(move) is int else move)
    twin.play()
    assert game.transcript() == twin.transcript()
    with pytest.raises(IllegalMove, match="over"):
        game.answer(1)


def test_no_seat_can_write_on_the_board_or_read_anothers_lots():
    seated = []
    Game(
        5, 2, ["hunter"], strategy=lambda *seat: seated.append(seat) or BuiltIn(*seat), seed=2
    ).play()
    assert len({rng.getstate() for _, rng in seated}) == 8
    board = seated[0][0].board
    with pytest.raises(AttributeError):
        board.claims += ((1, Speech(1, "prophet")),)
    for mapping in (board.shown, board.speeches, board.ballots):
        with pytest.raises(TypeError):
            mapping[1] = 1


def test_a_wolf_who_confesses_is_voted_out():
    class Confessing(BuiltIn):
        def speak(self):
            return Speech(1, "wolf") if self.view.role == "wolf" else super().speak()

    assert play_many(6, 2, games=20, strategy=Confessing, seed=1)["citizens"] == 20


def test_a_game_with_a_thief_always_has_a_wolf():
    for seed in range(100):
        game = Game(2, 1, ["thief"], seed=seed)
        game.play()
        assert "The wolves attack" in game.transcript()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game(17, 2), "at most 18"),
        (lambda: Game(1, 1), "at least 3"),
        (lambda: Game(0, 3), "villagers and roles"),
        (lambda: Game(4, 0), "wolves must be at least 1"),
        (lambda: Game(4.0, 1), "villagers must be a whole number"),
        (lambda: Game(4, 1, "witch"), "roles must be a list"),
        (lambda: Game(4, 1, ["seer"]), "roles must be among prophet"),
        (lambda: Game(4, 1, ["witch", "witch"]), "once each"),
        (lambda: Game(4, 1, rules="paper"), "rules must be"),
        (lambda: HouseRules(tie="coin"), "tie must be"),
        (lambda: HouseRules(honesty="no"), "honesty must be"),
        (lambda: play_many(4, 1, games=0), "games must be"),
    ],
)
def test_bad_tables(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_the_reference_lists_the_public_names_and_its_example_runs(root):
    page = (root / "book" / "table-game.md").read_text(encoding="utf-8")
    assert all(re.search(rf" {name}(\(\))?$", page, re.M) for name in table_game.__all__)
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    assert names["wins"]["citizens"] < names["usual"]["citizens"] / 2
