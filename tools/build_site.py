"""Build the manual as a site: `python -m tools.build_site FOLDER`. It needs the `docs` extra.

The README is the front page. Each file that a page links to becomes a page too, so the links that
work in the repository work on the site. Any warning, such as of a broken link, fails the build.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.links import ROOT, relink, repository, tag

FRONT = Path("README.md")
API = Path("docs/api.md")
IMAGES = (".png", ".jpg", ".svg")


def settings() -> dict[str, object]:
    """Sphinx's configuration."""
    address = repository()
    links = [{"name": "Repository", "url": address, "html": "Repository"}] if address else []
    return {
        "project": "euchre",
        "html_title": f"euchre {tag().removeprefix('v')}",
        "extensions": ["myst_parser", "sphinx.ext.autodoc"],
        "default_role": "code",  # Docstrings mark code as Markdown does.
        "autodoc_default_options": dict.fromkeys(
            ["members", "undoc-members", "show-inheritance"], True
        ),
        "autodoc_member_order": "bysource",
        "add_module_names": False,
        "python_use_unqualified_type_names": True,
        "myst_heading_anchors": 6,
        "smartquotes": False,  # They would turn the -- of a flag into a dash.
        "html_theme": "furo",
        "html_theme_options": {"footer_icons": links},
        "html_copy_source": False,
        "html_show_copyright": False,
        "html_use_index": False,
    }


def place_of(file: Path) -> Path:
    """Where a file of the repository is among the site's sources."""
    if file == FRONT:
        return Path("index.md")
    return file if file.suffix in (".md", *IMAGES) else file.with_name(f"{file.name}.md")


def page_text(root: Path, file: Path) -> tuple[str, list[Path]]:
    """A file as a page of the site, and the files that it links to or shows."""
    text = (root / file).read_text(encoding="utf-8")
    if file.suffix != ".md":
        return f"# {file.as_posix()}\n\n````{file.suffix[1:]}\n{text}````\n", []
    linked = []

    def change(target: str, _: bool) -> str:
        path, mark, anchor = target.partition("#")
        if not path:
            return target
        other = Path(os.path.normpath(file.parent / path))
        if other.parts[:1] == ("..",) or not (root / other).is_file():
            sys.exit(f"{file} links to {target}, which is not a file in the repository")
        linked.append(other)
        return f"/{place_of(other).as_posix()}{mark}{anchor}"

    return relink(text, change), linked


def toctree(pages: list[str], option: str) -> str:
    return "\n".join(["", "```{toctree}", option, *pages, "```", ""])


def menu(text: str) -> str:
    """The site's menu: a part for each heading of the README that has a table of pages under it."""
    parts = [part.partition("\n") for part in text.split("\n### ")[1:]]
    pages = {name: re.findall(r"(?m)^\| \[.*?\]\((/.*?)\)", rows) for name, _, rows in parts}
    return "".join(toctree(pages[name], f":hidden:\n:caption: {name}") for name in pages)


def api_pages(text: str, folder: Path) -> str:
    """Have autodoc make a page of each module in a table, and give the list of those pages."""
    modules = re.findall(r"(?m)^\| `(.*?)`", text)
    for name in modules:
        page = f"{name}\n{'=' * len(name)}\n\n.. automodule:: {name}\n"
        (folder / f"{name}.rst").write_text(page, encoding="utf-8")
    return toctree(modules, ":maxdepth: 1")


def gather(root: Path, sources: Path) -> None:
    """Write the site's sources: the front page, and all that can be reached from it."""
    files = [FRONT]
    for file in files:
        place = sources / place_of(file)
        place.parent.mkdir(parents=True, exist_ok=True)
        if file.suffix in IMAGES:
            shutil.copy(root / file, place)
            continue
        text, linked = page_text(root, file)
        files += [other for other in dict.fromkeys(linked) if other not in files]
        if file == FRONT:
            text += menu(text)
        elif file == API:
            text += api_pages(text, place.parent)
        if file.parts[0] != "docs":  # Sphinx warns of any other page that is not in the menu.
            text = f"---\norphan: true\n---\n{text}"
        place.write_text(text, encoding="utf-8")


def build(output: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        sources = Path(folder, "sources")
        gather(ROOT, sources)
        conf = "".join(f"{name} = {value!r}\n" for name, value in settings().items())
        (sources / "conf.py").write_text(conf, encoding="utf-8")
        options = ["--quiet", "--fail-on-warning", "--doctree-dir", f"{folder}/doctrees"]
        return subprocess.call([sys.executable, "-m", "sphinx", *options, sources, output])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    sys.exit(build(parser.parse_args().folder))
