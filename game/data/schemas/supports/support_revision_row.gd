class_name SupportRevisionRow
extends Resource
## Gives the number that runs pin. Raise it with every change to the catalog.

@export_range(1, 999, 1, "or_greater") var revision: int = 1
## Saves record this revision's content, and refuse any other under its number.
@export var pins_content: bool = false
