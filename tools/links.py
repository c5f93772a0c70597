"""The links in our Markdown, and where they lead once it leaves the repository.

setup.py runs this file, so it imports only the standard library.
"""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

_CODE_OR_LINK = re.compile(
    r"(?P<ticks>`+).*?(?<!`)(?P=ticks)(?!`)"
    r"|(?P<image>!\[[^\]]*)?\]\((?![a-z][\w+.-]*:|//)(?P<target>[^)\s]+)",
    re.DOTALL,
)


def relink(markdown: str, change: Callable[[str, bool], str]) -> str:
    """Replace the target of each relative link with `change(target, is_image)`."""

    def replace(found: re.Match[str]) -> str:
        if not (target := found["target"]):
            return found[0]
        return found[0].removesuffix(target) + change(target, bool(found["image"]))

    return _CODE_OR_LINK.sub(replace, markdown)


def repository() -> str | None:
    """The repository's address, if pyproject.toml has it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    address: str | None = project["urls"].get("Repository")
    return address and address.rstrip("/").removesuffix(".git")


def tag() -> str:
    """The git tag of this version."""
    source = (ROOT / "src/euchre/__init__.py").read_text(encoding="utf-8")
    (version,) = re.findall(r'(?m)^__version__ = "(.+)"', source)
    return f"v{version}"


def absolute(readme: str, address: str) -> str:
    """The README, with links to this version's files in the repository."""

    def change(target: str, is_image: bool) -> str:
        path = f"README.md{target}" if target.startswith("#") else target
        return f"{address}/{'raw' if is_image else 'blob'}/{tag()}/{path}"

    return relink(readme, change)


def long_description() -> str:
    """The page that PyPI shows."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    return absolute(readme, address) if (address := repository()) else readme
