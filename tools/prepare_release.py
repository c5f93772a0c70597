"""Make a checkout ready to build a release, or say why not: `python -m tools.prepare_release TAG`.

The workflow's address is written into pyproject.toml, so that it goes with the source into the
sdist and cibuildwheel's containers. A build never reads it from the environment, since inside
another project's workflow that would name the other project.
"""

import argparse
import os
import sys

from tools.links import ROOT, repository, tag

TABLE = "\n[project.urls]\n"


def prepare(pushed: str) -> None:
    if pushed != tag():
        sys.exit(f"The tag is {pushed}, but src/euchre/__init__.py calls for {tag()}.")
    server, name = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_REPOSITORY")
    if repository() is None and server and name:
        file = ROOT / "pyproject.toml"
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace(TABLE, f'{TABLE}Repository = "{server}/{name}"\n'), "utf-8")
    if not (repository() or "").startswith("https://"):
        sys.exit(
            "The README's links would be dead on PyPI. Under [project.urls] in pyproject.toml, "
            "set Repository to the repository's https:// address."
        )
    print(f"Ready to build {pushed}, with links to {repository()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tag")
    prepare(parser.parse_args().tag)
