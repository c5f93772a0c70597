"""The manual's code runs, its links lead somewhere, and its tables match the library."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import attrs
import pytest

import euchre
from euchre import cli, house_rules
from euchre.cards import ALL_CARDS
from euchre.variants import BUILT_IN

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
# A module that a page may import, with the optional package that it needs.
OPTIONAL = {
    "hypothesis": "hypothesis",
    "euchre.testing": "hypothesis",
    "euchre.rl": "pettingzoo",
    "pettingzoo": "pettingzoo",
    "numpy": "numpy",
    "sb3_contrib": "sb3_contrib",
    "fastapi": "fastapi",
}


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, *languages):
    """Each block's code, after the number of lines that precede it."""
    text = read(page)
    return [
        (text.count("\n", 0, block.start(3)), re.sub(f"(?m)^{block[1]}", "", block[3]))
        for block in FENCE.finditer(text)
        if block[2] in languages
    ]


def python_blocks(page):
    return blocks(page, "python", "py", "pycon")


def check_output(console):
    """Run a block's command. It must print what the block shows, where ... stands for anything."""
    command, _, shown = console.partition("\n")
    prompt, python, *arguments = shlex.split(command)
    assert (prompt, python) == ("$", "python")
    printed = subprocess.check_output([sys.executable, *arguments], text=True)
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def skip_without_extras(code):
    for module, package in OPTIONAL.items():
        parent, _, name = module.rpartition(".")
        if re.search(rf"(from|import) {module}\b|from {parent} import .*\b{name}\b", code):
            pytest.importorskip(package, reason=f"this page needs the optional {package}")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python", "console")], ids=lambda p: p.name
)
def test_code_runs(page, tmp_path, monkeypatch):
    skip_without_extras("".join(code for _, code in python_blocks(page)))
    monkeypatch.chdir(tmp_path)
    # A real module, so that what a page defines can be pickled.
    module = ModuleType("manual_page")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    for line, code in python_blocks(page):
        if ">>>" in code:
            test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
            test.globs, report = vars(module), []
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            result = runner.run(test, out=report.append, clear_globs=False)
            assert not result.failed, "".join(report)
        else:
            exec(compile("\n" * line + code, str(page), "exec"), vars(module))
    for name, test in vars(module).items():
        if name.startswith("test_"):
            test()
    for _, console in blocks(page, "console"):
        check_output(console)


def test_other_output_than_the_manual_shows_is_noticed():
    check_output("$ python -m euchre --version\neuchre ...\n")
    with pytest.raises(AssertionError):
        check_output("$ python -m euchre --version\neuchre 0.0.0\n")


def test_every_command_in_the_manual_has_flags_that_exist():
    lines = [line for page in PAGES for _, code in blocks(page, "sh") for line in code.splitlines()]
    commands = [line.partition("python -m euchre")[2] for line in lines if "-m euchre" in line]
    assert len(commands) > 10
    for command in commands:
        assert cli._parser().parse_args(shlex.split(command, comments=True)).run


def script_of(page, folder):
    script = folder / "page.py"
    script.write_text("\n".join(code for _, code in python_blocks(page)), "utf-8")
    return [sys.executable, script]


def test_the_bot_tutorial_gives_the_results_that_it_says(tmp_path):
    out = subprocess.check_output(script_of("docs/tutorial-bot.md", tmp_path), text=True)
    over_random, over_heuristic, gain = re.findall(r"interval (\S+) to (\S+)\)", out)
    assert float(over_heuristic[1]) < 0 < min(float(over_random[0]), float(gain[0]))


@pytest.mark.parametrize(
    ("old", "new"),
    [("", ""), ("YOU = 1", "YOU = 2"), ("FourHanded", "BidEuchre"), ("FourHanded", "SixHanded")],
)
def test_the_frontend_tutorial_plays_a_whole_game_however_it_is_changed(tmp_path, old, new):
    talk = ["order it up", "hearts", "spades", "pass", "four", *map(str, ALL_CARDS)]
    script = script_of("docs/tutorial-frontend.md", tmp_path)
    script[1].write_text(script[1].read_text("utf-8").replace(old, new), "utf-8")
    out = subprocess.check_output(script, input="\n".join(talk * 1000), text=True)
    assert "won the game" in out.splitlines()[-1]
    assert re.search(r"Trump is \w+, called .*\n.* led the .*\nYou hold", out)


def test_arena_page_runs_as_a_script(tmp_path):
    """Its process pool is behind a `__main__` guard, which `test_code_runs` does not pass."""
    script = script_of("docs/arena.md", tmp_path)
    done = subprocess.run(script, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert "over 400 hands" in done.stdout


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", read(page)))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", read(page)))
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (
            anchor and target.suffix == ".md" and anchor not in anchors(target)
        ):
            broken.append(link)
    assert broken == []


def test_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)\)", read("README.md")))
    assert listed == {page.name for page in ROOT.glob("docs/*.md")}


def table(page, heading):
    """The rows under a heading that start with code, as lists of cells without backticks."""
    section = read(page).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = [row.replace("`", "") for row in section.splitlines() if row.startswith("| `")]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


@pytest.mark.parametrize("kind", BUILT_IN.values())
def test_house_rules_table_has_every_option_and_default(kind):
    options = {rule.name: rule.default for rule in house_rules.describe(kind())}
    mark = "B" if kind is euchre.BidEuchre else str(kind.players)
    documented = {}
    for name, defaults, games, _ in table("docs/rules.md", "House rules"):
        usual, *own = [part.strip(")").split(": ") for part in defaults.split(" (")]
        if mark in {"All": "23456B", "2 to 6": "23456"}.get(games, games):
            documented[name] = next((v for names, v in own if kind.__name__ in names), *usual)
    assert documented == {
        name: repr(default).replace("'", '"') for name, default in options.items()
    }


@pytest.mark.parametrize("kind", BUILT_IN.values())
def test_house_rules_table_names_every_choice(kind):
    rows = {row[0]: " ".join(row[1:]) for row in table("docs/rules.md", "House rules")}
    for rule in house_rules.describe(kind()):
        for choice in rule.choices or ():
            assert isinstance(choice, bool) or repr(choice).replace("'", '"') in rows[rule.name]


@pytest.mark.parametrize("name", ["Table", "View", "State", "Contract", "Result", "Trick", "Start"])
def test_the_reference_lists_all_that_a_value_holds(name):
    def public(kind):
        return {member for member in dir(kind) if not member.startswith("_")}

    kind = getattr(euchre, name)
    shared = public(euchre.Table) if name in ("View", "State") else set()
    listed = [member.partition("(")[0] for member, _ in table("docs/reference.md", name)]
    assert sorted(listed) == sorted(public(kind) - shared)
    assert public(euchre.PublicView) == public(euchre.Table)


def test_events_table_has_every_event_and_field():
    public = [getattr(euchre, name) for name in euchre.__all__]
    assert {name: fields for name, fields, _ in table("docs/events.md", "Events")} == {
        kind.__name__: ", ".join(attrs.fields_dict(kind))
        for kind in euchre.Event.__subclasses__()
        if kind in public
    }


def test_reasons_table_has_every_code():
    source = "".join(map(read, Path(euchre.__file__).parent.rglob("*.py")))
    documented = {code for code, _ in table("docs/events.md", "Reasons")}
    assert documented == set(re.findall(r'Reason\(\s*"(\w+)"', source))


PUBLIC_MODULES = [name for name, _ in table("docs/api.md", "Modules")]
