"""`python -m exactgeom` is the `exactgeom` command."""

import sys

from exactgeom.cli import main

if __name__ == "__main__":
    sys.exit(main())
