"""The numbers behind the site's playable pieces. The scripts only look them up and draw lots."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from typing import Any

from werewolf_core import STATED_RULES, Node, decide, optimal_value, reveal_value, wolves_win
from werewolf_core.fixed_day import best_fixed_day, values_by_day
from werewolf_core.hiding import Weights, night, vote
from werewolf_core.publishing.text import plural
from werewolf_core.rules import RULES_BY_NAME

MOST_PLAYERS = 18
PROPHET_TABLES = ((4, 1), (5, 2), (7, 2), (6, 3))
SIGHTS = {
    "vote": {
        "checked villager": "The vote removes a villager whom you had cleared.",
        "checked wolf": "The vote removes a wolf whom you had found.",
        "unchecked": "The vote removes a player whom you had not checked.",
    },
    "check": {
        "villager": "You check a player and find a villager.",
        "wolf": "You check a player and find a wolf.",
        "nobody": "There is nobody left to check.",
    },
    "kill": {
        "checked": "The wolves kill a villager whom you have checked.",
        "unchecked": "The wolves kill a player whom you have not checked.",
    },
}


def embed(piece: dict[str, Any]) -> str:
    """HTML for one piece on a chapter's page: an empty frame, its data and its script."""
    kind = piece["kind"]
    data = piece if kind == "bet" else {"odds": odds, "prophet": prophet_games}[kind]()
    text = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    return (
        f'<div class="play" data-piece="{kind}" hidden>'
        f'<script type="application/json">{text}</script></div>'
        f'<script defer src="../_static/play/common.js"></script>'
        f'<script defer src="../_static/play/{kind}.js"></script>'
    )


def _chance(value: Fraction | float) -> dict[str, Any]:
    return {"value": float(value), "fraction": str(value)}


@cache
def odds() -> dict[str, Any]:
    """Every table at which the citizens are not outnumbered after the first night."""
    tables = {}
    for players in range(3, MOST_PLAYERS + 1):
        for wolves in range(1, (players + 1) // 2):
            villagers = players - 1 - wolves
            for name, rules in RULES_BY_NAME.items():
                tables[f"{villagers},{wolves},{name}"] = {
                    "blind": _chance(1 - wolves_win(players, wolves, rules=rules)),
                    "days": [_chance(p) for p in values_by_day(villagers, wolves, rules)[:-1]],
                    "best": best_fixed_day(villagers, wolves, rules=rules),
                    "optimal": _chance(optimal_value(villagers, wolves, rules=rules)),
                }
    return {"tables": tables, "most": MOST_PLAYERS}


@cache
def prophet_games() -> dict[str, Any]:
    """Each game as a graph of dawns. A step has a chance ``p``, a ``text``, and either the
    ``next`` dawn or the citizens' chance to ``win`` from there."""
    graph = _Graph()
    games = [
        {
            "name": f"{plural(villagers, 'villager')}, {plural(wolves, 'wolf')} and you",
            "start": graph.night([(Fraction(1), "", Node(villagers, wolves, 0, 0))]),
        }
        for villagers, wolves in PROPHET_TABLES
    ]
    return {"games": games, "dawns": graph.dawns, "texts": list(graph.texts)}


class _Graph:
    def __init__(self) -> None:
        self.dawns: list[dict[str, Any]] = []
        self.numbers: dict[frozenset[tuple[Node, Fraction]], int] = {}
        self.texts: dict[str, int] = {}

    def step(self, chance: Fraction, text: str, **leads_to: float) -> dict[str, float]:
        number = self.texts.setdefault(text.strip(), len(self.texts))
        return {"p": float(chance), "text": number, **leads_to}

    def ending(self, chance: Fraction, text: str, node: Node, win: Fraction) -> dict[str, float]:
        cards = f"{plural(node.villagers, 'villager')} and {plural(node.wolves, 'wolf')}"
        return self.step(chance, f"{text} The cards show {cards} alive.", win=float(win))

    def dawn(self, belief: Weights) -> int:
        key = frozenset(belief.items())
        if key not in self.numbers:
            decision = decide(belief)
            reveal = [
                self.ending(p, "You reveal.", node, reveal_value(node))
                for node, p in belief.items()
            ]
            dawn = {
                "belief": [{"node": node, **_chance(p)} for node, p in sorted(belief.items())],
                "Hide": {"worth": _chance(decision.hiding), "steps": self.hide(belief)},
                "Reveal": {"worth": _chance(decision.revealing), "steps": reveal},
            }
            self.numbers[key] = len(self.dawns)
            self.dawns.append(dawn)
        return self.numbers[key]

    def hide(self, belief: Weights) -> list[dict[str, float]]:
        steps, dusks = [], []
        for node, p in belief.items():
            if node.wolves == node.villagers + 1:
                worth = Fraction(decide({node: 1}).hiding)
                steps.append(self.ending(p, "The camps are equal: a standoff.", node, worth))
                continue
            blind = 1 - wolves_win(node.players - 1, node.wolves)
            steps.append(self.ending(p / node.players, "You are voted out.", node, blind))
            dusks += [(p * q, SIGHTS["vote"][seen], dusk) for q, seen, dusk in vote(node)]
        return steps + self.night(dusks)

    def night(self, dusks: list[tuple[Fraction, str, Node]]) -> list[dict[str, float]]:
        steps = []
        mornings: dict[str, Any] = {}
        for p, day, dusk in dusks:
            if dusk.wolves == 0:
                steps.append(self.ending(p, day, dusk, Fraction(1)))
                continue
            blind = 1 - wolves_win(dusk.players, dusk.wolves)
            text = f"{day} The wolves kill you in the night."
            steps.append(self.ending(p / (dusk.villagers + 1), text, dusk, blind))
            for (found, killed), weights in night(dusk, STATED_RULES).dawns.items():
                text = f"{day} {SIGHTS['check'][found]} {SIGHTS['kill'][killed]}"
                for node, q in weights.items():
                    if node.wolves > node.villagers + 1:
                        steps.append(self.ending(p * q, text, node, Fraction(0)))
                    else:
                        mornings.setdefault(text, Counter())[node] += p * q
        for text, joint in mornings.items():
            belief = {node: p / joint.total() for node, p in joint.items()}
            steps.append(self.step(joint.total(), text, next=self.dawn(belief)))
        return steps
