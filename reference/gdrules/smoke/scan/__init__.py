"""Scans sources for chance outside RngService, tables read past ConfigDB, and UI in the rules.

It reads source text, so it finds slips and not disguises. Numbers in gameplay code only warn, because
a scan cannot tell a gameplay figure from an index.
"""

from gdrules.smoke.scan.findings import Finding
from gdrules.smoke.scan.gdscript import GAME_SCOPES, scan_game
from gdrules.smoke.scan.python import scan_reference
from gdrules.smoke.scan.scopes import Scopes

__all__ = ["GAME_SCOPES", "Finding", "Scopes", "scan_game", "scan_reference"]
