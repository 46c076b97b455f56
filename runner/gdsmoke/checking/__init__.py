"""The row `check = true`: whether every script, scene and resource of a project is sound.

`rows` runs it. `questions` says what to ask the engine, `session` asks, and `answers` holds what it said.
The other modules are pure: they turn the project's files and those answers into findings.
"""
