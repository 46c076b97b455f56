class_name InnModifierRow
extends Resource
## Says what a buff does to one attribute.

enum Operation { ADD, MUL }

const REFERENCES := {"attribute_id": "InnAttributeTable"}
const REQUIRED := ["attribute_id"]
const MUL_SCALE := 1000

@export var attribute_id: String = ""
@export var operation: Operation = Operation.ADD
## The amount of a Mul is in thousandths.
@export var amount: int = 0
