"""Make a checkout ready for a release, or say why not: `python -m tools.prepare_release [TAG]`.

The workflow's addresses are written into pyproject.toml, so that they go with the source into the
sdist and cibuildwheel's containers. A build never reads them from the environment, since inside
another project's workflow that would name the other project.
"""

import argparse
import os
import sys
import tomllib

from tools.links import ROOT, repository, tag

TABLE = "\n[project.urls]\n"


def add_address(label: str, address: str) -> None:
    """Add it to pyproject.toml, unless that has one."""
    file = ROOT / "pyproject.toml"
    text = file.read_text(encoding="utf-8")
    if label not in tomllib.loads(text)["project"]["urls"]:
        file.write_text(text.replace(TABLE, f'{TABLE}{label} = "{address}"\n'), "utf-8")


def prepare(pushed: str) -> None:
    if pushed != tag():
        sys.exit(f"The tag is {pushed}, but src/euchre/__init__.py calls for {tag()}.")
    server, name = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_REPOSITORY")
    if server and name:
        add_address("Repository", f"{server}/{name}")
    if server == "https://github.com" and name:
        add_address("Documentation", "https://{}.github.io/{}/".format(*name.split("/")))
    if not (repository() or "").startswith("https://"):
        sys.exit(
            "The README's links would be dead on PyPI. Under [project.urls] in pyproject.toml, "
            "set Repository to the repository's https:// address."
        )
    print(f"Ready to build {pushed}, with links to {repository()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tag", nargs="?", default=tag())
    prepare(parser.parse_args().tag)
