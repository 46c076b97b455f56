class_name DataTable
extends Resource
## Every table extends this, and adds `@export var rows: Array[ItsRow]` and these constants:
## [br]FILE: its name in the data root.
## [br]KEY (optional): the columns that tell its rows apart.
## [br]SINGLETON, MAY_BE_EMPTY (optional): it has exactly one row; it may have none.
##
## A row is a Resource with plain `@export` fields, and may declare:
## [br]REFERENCES: for each column that holds another table's keys, that table's name.
## [br]REQUIRED: the columns that may not be left empty.
## [br]DISTINCT: the arrays that may not repeat an item.

const SCHEMA_VERSION := 2

# The default is no version, or the engine would leave the current one out of the file.
@export var schema_version: int = 0


## Returns the errors of this table's rows, apart from those that need other tables.
func validate() -> Array[Diagnostic]:
	var audit := TableAudit.new(TableSpec.new(get_script()), get(&"rows"))
	TableChecks.check_not_empty(audit)
	return TableChecks.run([audit], [audit])


## Override this to add the rules that a declaration cannot express.
func check(_table: TableAudit) -> void:
	pass
