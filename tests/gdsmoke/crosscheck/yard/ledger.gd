extends Node

var teardowns: int = 0
