# Publishes to PyPI, and the manual to GitHub Pages, when a tag such as v0.4.0 is pushed.
# docs/developing.md says how to set those up. Every command here is one that .ci/run runs too.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:  # On a branch, this builds everything and publishes nothing.

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  checks:
    uses: ./.github/workflows/checks.yml
    permissions:
      contents: read

  dist:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/release dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist-pure
          path: dist/
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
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
      - run: .ci/release wheels
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: wheelhouse/
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/release site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site/
          retention-days: 7

  # Jobs of their own, so that no code run by the build or the tests can ask for a token.
  publish:
    needs: [checks, dist, wheels, site]
    if: github.ref_type == 'tag'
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

  publish-site:
    needs: publish
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: github-pages
    permissions:
      id-token: write
      pages: write
    steps:
      - uses: actions/deploy-pages@v4
