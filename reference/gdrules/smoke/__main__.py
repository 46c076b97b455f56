"""Runs as `python -m gdrules.smoke [--suite=NAME] [--data-root=DIR] [--catalog=NAME]`."""

from gdrules.smoke.adapter import Adapter
from gdrules.smoke.services import boot
from gdrules.smoke.suites import Suites
from gdsmoke.script import main

if __name__ == "__main__":
    main(Suites(), adapter=Adapter, boot=boot, default="status_effects")
