"""Plays a card duel between two characters, each with two skills, a liberation and perhaps a passive."""

from gdrules.duel.referee import DuelReferee

__all__ = ["DuelReferee"]
