"""Replays calls on a target, compares the answers, and shrinks what differs."""
