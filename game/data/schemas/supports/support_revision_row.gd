class_name SupportRevisionRow
extends Resource
## Gives the number that runs pin. Raise it with every change to the catalog.

@export_range(1, 999, 1, "or_greater") var revision: int = 1
