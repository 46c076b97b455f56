"""Real exports: their templates and packs, and how a row starts inside one."""

from typing import Literal

Build = Literal["debug", "release"]
