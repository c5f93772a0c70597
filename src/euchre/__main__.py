"""`python -m euchre`."""

import sys

from euchre.cli import main

if __name__ == "__main__":
    sys.exit(main())
