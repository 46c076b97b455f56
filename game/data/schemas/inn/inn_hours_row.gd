class_name InnHoursRow
extends Resource
## Gives the hours in minutes from midnight. Play starts at the opening.

@export_range(0, 99999) var opens_at: int = 0
@export_range(1, 99999) var closes_at: int = 1
@export_range(1, 99999) var day_minutes: int = 1
## Running inns change over to these tables once they are loaded.
@export var follow_reloads: bool = false
