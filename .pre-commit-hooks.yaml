- id: gdsmoke-check
  name: gdsmoke check
  description: Checks every script, scene and resource of a Godot 4 project.
  entry: gdsmoke check
  language: python
  # Any change can break a file that was not changed, and so can a deletion, which names no file.
  pass_filenames: false
  always_run: true
