"""`gdsmoke watch`: noticing saves, and ordering the rows so that a red comes early."""
