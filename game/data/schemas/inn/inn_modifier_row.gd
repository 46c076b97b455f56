class_name InnModifierRow
extends Resource
## Says what a buff does to one attribute. It gives its figure either as `value` or as `amount`.

enum Operation { ADD, MUL }

const REFERENCES := {"attribute_id": "InnAttributeTable"}
const REQUIRED := ["attribute_id"]
const MUL_SCALE := 1000
## Up to here, a float is far closer to its thousandths than two of them are to each other.
const MAX_VALUE := 1000000

@export var attribute_id: String = ""
@export var operation: Operation = Operation.ADD
## The amount of a Mul is in thousandths.
@export var amount: int = 0
## It has at most three decimals.
@export_range(-MAX_VALUE, MAX_VALUE, 0.001) var value: float = 0.0


## Rounding undoes the float's error, in which the engine's parser and Python's may differ.
func value_in_thousandths() -> int:
	return roundi(value * MUL_SCALE)
