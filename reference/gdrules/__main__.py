"""`python -m gdrules` is the `gdrules` command."""

import sys

from gdrules.cli import main

sys.exit(main())
