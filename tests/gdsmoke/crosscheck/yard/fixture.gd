extends Node


func inherited() -> int:
	return 1
