# Publishes to PyPI when a tag such as v0.3.0 is pushed. No token is stored: on PyPI, add this
# repository as a trusted publisher, with the workflow release.yml and the environment pypi.
name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check the tag, and settle the repository's address
        run: python -m tools.prepare_release "$GITHUB_REF_NAME"
      - name: Build the sdist, and the pure wheel from it
        env:
          EUCHRE_COMPILE: "0"
        run: |
          python -m pip install build twine
          python -m build
          python -m twine check --strict dist/*
      - name: Test the wheel
        env:
          EUCHRE_NO_SKIPS: "1"
        run: |
          source .ci/test_tools "$RUNNER_TEMP/tools"
          wheels=(dist/*.whl)
          python -m pip install "${wheels[0]}[dev]"
          python -m pytest -n auto --dist worksteal
      - uses: actions/upload-artifact@v7
        with:
          name: dist-pure
          path: dist/
          if-no-files-found: error

  # pyproject.toml says which wheels are built, and how each is checked.
  compile:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check the tag, and settle the repository's address
        shell: bash
        run: python -m tools.prepare_release "$GITHUB_REF_NAME"
      - uses: pypa/cibuildwheel@v4.4.0
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: wheelhouse/
          if-no-files-found: error

  # A job of its own, so that no code run by the build or the tests can ask for PyPI's token.
  publish:
    needs: [build, compile]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist/
      - uses: pypa/gh-action-pypi-publish@release/v1
