version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.11"
  jobs:
    install:
      - EUCHRE_COMPILE=0 python -m pip install ".[docs]"
    build:
      html:
        - python -m tools.build_site "$READTHEDOCS_OUTPUT/html"
