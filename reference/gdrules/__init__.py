"""Five game-rule systems in Python: the reference that their GDScript twins are held against."""
