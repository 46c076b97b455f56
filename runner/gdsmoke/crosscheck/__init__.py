"""This package runs cases on targets, compares what they answer, and cuts a difference down.

`batch`, `session`, `trials` and `diagnosis` run processes, and yield the frozen records of `records`.
`pinning`, `findings` and `verdict` are pure functions of those records.
Only `rows` knows where cases come from.
"""
