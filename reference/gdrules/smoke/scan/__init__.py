"""The static scan: chance only from RngService, tables only from ConfigDB, and no UI in the rules.

It reads source text, so it finds slips and not disguises. Numbers in rule code only warn, because a
scan cannot tell a gameplay figure from an index.
"""

from gdrules.smoke.scan.findings import Finding
from gdrules.smoke.scan.gdscript import scan_game
from gdrules.smoke.scan.python import scan_reference

__all__ = ["Finding", "scan_game", "scan_reference"]
