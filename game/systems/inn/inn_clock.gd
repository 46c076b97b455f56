class_name InnClock
extends RefCounted
## Keeps the time of day.

var minute: int

var _hours: InnHoursRow


func _init(hours: InnHoursRow) -> void:
	reset(hours, hours.opens_at)


func reset(hours: InnHoursRow, to_minute: int) -> void:
	_hours = hours
	minute = to_minute % hours.day_minutes


## Only the hours decide this. A halted inn is open too, or it could never recover.
func is_open() -> bool:
	return minute >= _hours.opens_at and minute < _hours.closes_at


func minutes_until_opening() -> int:
	return posmod(_hours.opens_at - minute, _hours.day_minutes)


## Whole days are dropped first, so that the sum cannot overflow.
func advance(minutes: int) -> void:
	minute = (minute + minutes % _hours.day_minutes) % _hours.day_minutes
