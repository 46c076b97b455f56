extends RefCounted
## Lists every table of the catalog `inn`.

const ROOT := "res://data/inn"


static func tables() -> Array[Script]:
	return [
		InnHoursTable,
		InnValueTable,
		InnAttributeTable,
		InnStaffTable,
		InnZoneTable,
		InnBuffTable,
		InnEventTable,
		InnStateTable,
	]
