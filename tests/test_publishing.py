"""What leaves the repository: a release's page on PyPI, and the sources of the manual's site."""

import email
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest

import euchre
from tools import build_site, links

ADDRESS = "https://forge.invalid/cards/euchre"
WORKFLOW = {"GITHUB_SERVER_URL": "https://forge.invalid", "GITHUB_REPOSITORY": "cards/euchre"}
TAG = f"v{euchre.__version__}"
PREPARE = ("-m", "tools.prepare_release")
BUILD = ("-m", "build", "--no-isolation", "--skip-dependency-check")


@pytest.fixture
def checkout(tmp_path):
    """Enough of the repository to build a package, with no address."""
    files = "pyproject.toml setup.py MANIFEST.in README.md LICENSE src/euchre/__init__.py"
    for name in (*files.split(), "tools/links.py", "tools/prepare_release.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(links.ROOT / name, tmp_path / name)
    set_address(tmp_path, None)
    return tmp_path


def set_address(checkout, address):
    file = checkout / "pyproject.toml"
    line = "" if address is None else f'Repository = "{address}"\n'
    text = re.sub(r"(?m)^(Repository|Documentation) = .*\n", "", file.read_text("utf-8"))
    file.write_text(text.replace("[project.urls]\n", f"[project.urls]\n{line}"), "utf-8")


def run(checkout, *arguments, **variables):
    env = {name: value for name, value in os.environ.items() if name not in WORKFLOW}
    env |= {"EUCHRE_COMPILE": "0", **variables}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True)


def built(checkout, **variables):
    """The metadata of the sdist, and of a wheel that is built from it."""
    pytest.importorskip("build.env", reason="needs build, from the dev extra")
    done = run(checkout, *BUILD, **variables)
    assert done.returncode == 0, done.stdout + done.stderr
    name = f"euchre-{euchre.__version__}"
    with (
        tarfile.open(checkout / f"dist/{name}.tar.gz") as sdist,
        zipfile.ZipFile(checkout / f"dist/{name}-py3-none-any.whl") as wheel,
    ):
        texts = (
            sdist.extractfile(f"{name}/PKG-INFO").read(),
            wheel.read(f"{name}.dist-info/METADATA"),
        )
    return [email.message_from_string(text.decode()) for text in texts]


def targets(markdown):
    """Where the links and images lead on the page as PyPI renders it."""
    pytest.importorskip("readme_renderer", reason="needs readme-renderer, from the dev extra")
    from readme_renderer.markdown import render

    # The renderer gives each heading an empty link to itself.
    page = re.sub(r'<a href="#[^>]*></a>', "", render(markdown))
    found = re.findall(r'<(?:a|img) [^>]*?(?:href|src)="(.*?)"', page)
    return [target.replace("#user-content-", "#") for target in found]


def test_a_releases_page_links_to_files_of_its_tag(checkout):
    assert run(checkout, *PREPARE, TAG, **WORKFLOW).returncode == 0
    written = targets((checkout / "README.md").read_text("utf-8"))
    for metadata in built(checkout):
        assert metadata.get_all("Project-URL") == [f"Repository, {ADDRESS}"]
        assert metadata["Description-Content-Type"] == "text/markdown"
        shown = targets(metadata.get_payload())
        assert f"{ADDRESS}/blob/{TAG}/docs/rules.md" in shown
        assert [target for target in shown if not target.startswith("https://")] == []
        assert [re.sub(f"{ADDRESS}/(blob|raw)/{TAG}/", "", target) for target in shown] == [
            re.sub("^#", "README.md#", target) for target in written
        ]


def test_a_release_on_github_links_to_its_manual(checkout):
    for _ in range(2):  # Each job of .ci/run does it again.
        done = run(
            checkout, *PREPARE, TAG, **WORKFLOW | {"GITHUB_SERVER_URL": "https://github.com"}
        )
        assert done.returncode == 0
    assert tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))["project"]["urls"] == {
        "Repository": "https://github.com/cards/euchre",
        "Documentation": "https://cards.github.io/euchre/",
    }


def test_an_ordinary_build_needs_no_address_and_takes_none_from_a_workflow(checkout):
    for metadata in built(checkout, **WORKFLOW):
        assert metadata["Project-URL"] is None
        assert metadata.get_payload().strip() == (checkout / "README.md").read_text("utf-8").strip()


@pytest.mark.parametrize("address", [None, "", "git@forge.invalid:cards/euchre.git"])
def test_a_release_stops_without_an_address(checkout, address):
    set_address(checkout, address)
    done = run(checkout, *PREPARE, TAG)
    assert done.returncode == 1
    assert "[project.urls] in pyproject.toml, set Repository" in done.stderr


@pytest.mark.parametrize("ending", ["", "/", ".git"])
def test_the_address_in_the_file_comes_before_the_workflows(checkout, ending):
    set_address(checkout, f"https://home.invalid/euchre{ending}")
    assert run(checkout, *PREPARE, TAG, **WORKFLOW).stdout.endswith(
        " https://home.invalid/euchre\n"
    )


def test_a_release_stops_at_the_tag_of_another_version(checkout):
    done = run(checkout, *PREPARE, "v0.0.1", **WORKFLOW)
    assert done.returncode == 1
    assert f"v0.0.1, but src/euchre/__init__.py calls for {TAG}" in done.stderr


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("[a](docs/a.md#b)", "[a](BLOB/docs/a.md#b)"),
        ("[`a`](#limits)", "[`a`](BLOB/README.md#limits)"),
        ('![a\nb](docs/a.png "c")', '![a\nb](RAW/docs/a.png "c")'),
        ("[![a](a.png)](a.md)", "[![a](RAW/a.png)](BLOB/a.md)"),
        ("[a](https://b.invalid) [c](mailto:d)", "[a](https://b.invalid) [c](mailto:d)"),
        ("`f[0](x)` [a](b)", "`f[0](x)` [a](BLOB/b)"),
        ("```\n`\nf[0](x)\n```\n[a](b)", "```\n`\nf[0](x)\n```\n[a](BLOB/b)"),
    ],
)
def test_each_kind_of_link_is_made_absolute_and_code_is_left_alone(written, expected):
    for kind in ("blob", "raw"):
        expected = expected.replace(kind.upper(), f"{ADDRESS}/{kind}/{TAG}")
    assert links.absolute(written, ADDRESS) == expected


def test_the_sites_menu_has_every_page_and_examples_are_pages_too(tmp_path):
    build_site.gather(links.ROOT, tmp_path)
    menus = (tmp_path / "index.md").read_text("utf-8")
    assert menus.count(":caption:") == 4
    listed = {Path(entry) for entry in re.findall(r"(?m)^/(docs/.*)", menus)}
    assert listed == {page.relative_to(links.ROOT) for page in links.ROOT.glob("docs/**/*.md")}
    example = "examples/first_bot.py"
    assert f"](/{example}.md)" in (tmp_path / "docs/bots.md").read_text("utf-8")
    source = (links.ROOT / example).read_text("utf-8")
    assert source in (tmp_path / f"{example}.md").read_text("utf-8")


@pytest.mark.parametrize("link", ["[a](gone.md)", "![a](gone.png)", "[a](../outside.md)"])
def test_the_site_refuses_a_link_to_no_file_of_the_repository(tmp_path, link):
    (tmp_path / "outside.md").touch()
    (root := tmp_path / "root").mkdir()
    (root / "README.md").write_text(link)
    with pytest.raises(SystemExit, match=r"README\.md links to .* not a file in the repository"):
        build_site.gather(root, tmp_path / "sources")
