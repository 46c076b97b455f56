import sys

from gdsmoke.cli import main

sys.exit(main())
