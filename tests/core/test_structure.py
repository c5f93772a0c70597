"""What the layers promise, beyond the order of imports."""

import ast
import inspect
import pickle
from pathlib import Path

import pytest

import euchre
from euchre import FourHanded, Start, stages
from euchre.ranking import CardOrder
from tests.helpers import LONE_MARCH, after, four, passes

PACKAGE = Path(euchre.__file__).parent


def tree(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def test_only_the_core_touches_slots():
    slots = {
        name.value
        for file in ("table.py", "state.py", "view.py", "draft.py")
        for node in ast.walk(tree(PACKAGE / "core" / file))
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__slots__"
        for name in getattr(node.value, "elts", ())
        if name.value.startswith("_")
    }
    assert {"_public", "_before", "_sizes"} <= slots
    touched = [
        f"{path.name}: {ast.unparse(node)}"
        for path in PACKAGE.rglob("*.py")
        if path.parent.name != "core"
        for node in ast.walk(tree(path))
        if isinstance(node, ast.Attribute)
        and node.attr in slots
        and ast.unparse(node.value) != "self"
    ]
    assert touched == []


@pytest.mark.parametrize(
    "kind",
    [
        euchre.Table,
        euchre.State,
        euchre.View,
        euchre.Draft,
        euchre.Stage,
        euchre.Variant,
        CardOrder,
    ],
)
def test_help_has_every_docstring_compiled_or_not(kind):
    assert kind.__doc__.split()[0] in ("What", "An", "The", "One", "A")
    assert [
        n
        for n in dir(kind)
        if n[0] != "_" and callable_or_property(kind, n) and not getattr(kind, n).__doc__
    ] == []
    assert stages.Bidding.__doc__.startswith("Two rounds")


def callable_or_property(kind, name):
    member = inspect.getattr_static(kind, name)
    return callable(member) or isinstance(member, property) or inspect.isgetsetdescriptor(member)


def test_a_game_splits_into_hands():
    state = after(
        four(LONE_MARCH, stick_the_dealer=False), f"next hand, {passes(8)} next hand, pass"
    )
    hands = state.variant.replay_hands(state)
    assert [len(hand) for hand in hands] == [18, 9, 2]
    assert [(hand[0].turns, hand[-1].hand_number) for hand in hands] == [((), 0), ((), 1), ((), 2)]
    assert (hands[0][0].previous, hands[1][0].previous) == (None, hands[0][-1])
    assert state.start == Start(
        seed=0, dealer=3, score=(0, 0), hands_played=0, deals=(hands[0][0].deal,)
    )


def test_a_pickled_view_is_equal_and_holds_no_unseen_card():
    state = four("call H, discard 9S, play AS, play 9C")
    view = FourHanded().view(state, 2)
    assert (pickle.loads(pickle.dumps(view)), hash(pickle.loads(pickle.dumps(view)))) == (
        view,
        hash(view),
    )
    other = four("call H, discard TS, play AS, play 9C")
    assert pickle.dumps(view) == pickle.dumps(FourHanded().view(other, 2))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_pickle_protocol_works(protocol):
    state = four("call H", target=5)
    for value in (state.variant, state, state.variant.view(state, 0)):
        assert pickle.loads(pickle.dumps(value, protocol)) == value


def test_the_import_check_finds_each_kind_of_private_import(tmp_path):
    pytest.importorskip("importlinter", reason="needs import-linter, from the dev extra")
    from tools.private_imports import trespasses

    fine = ["euchre.core.State", "euchre._support.checks.brief", "euchre.cli._flags._GAMES"]
    private = ["euchre.bots._board.Board", "euchre.review._judge", "euchre.core.engine.take"]
    lines = ["from {} import {}".format(*path.rsplit(".", 1)) for path in fine + private]
    for name, text in {"core/engine.py": "", "bots/a.py": "", "cli/a.py": "\n".join(lines)}.items():
        (tmp_path / "euchre" / name).parent.mkdir(parents=True)
        (tmp_path / "euchre" / name).write_text(text)
    found = trespasses(tmp_path, ["euchre.core"], ["euchre._support"])
    assert [line.split()[-1] for line in found] == private
