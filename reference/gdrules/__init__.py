"""Implements five game-rule systems in Python, as the reference that their GDScript twins are held against.

The names in the `__all__` of these modules are public. Importing this package imports none of them.

    gdrules.status, gdrules.inn, gdrules.duel, gdrules.supports    a system each
    gdrules.config, gdrules.rng                                    the tables and the chance that they use
    gdrules.tres                                                   the reader of .tres files
    gdrules.fatal                                                  how the rules die of bad data

So are the row classes in a system's `rows`, the tables in its `tables` and in `gdrules.config.tables`, and
the commands `gdrules` and `python -m gdrules.smoke`. Everything else may change.
"""
