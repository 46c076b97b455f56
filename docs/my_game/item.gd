extends Resource

@export var price := 0
