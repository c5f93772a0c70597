name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions: {}

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The last is the default. The engine's tests also run on the newest.
      - uses: actions/setup-python@v6
        with:
          python-version: |
            3.x
            3.11
      - uses: mamba-org/setup-micromamba@v3  # For actionlint.
      - run: .ci/run
        env:
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu  # PyPI's build is gigabytes.
