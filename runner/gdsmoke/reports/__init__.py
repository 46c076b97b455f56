"""Presents verdicts. Nothing here decides one."""
