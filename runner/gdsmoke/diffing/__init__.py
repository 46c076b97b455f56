"""Makes calls from a script's signatures, to compare two Godot targets or to hunt for errors on one.

`classes` and `changes` read the sources, and `generator` writes cases. A `Side` runs them in a copy that
`safety` has guarded, `comparison` reads the traces, and `search` goes round by round. `reduction` shrinks and
confirms what was found, and `verdict` judges the outcome.
"""
