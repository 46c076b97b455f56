class_name InnBuffRow
extends Resource
## Describes a buff or debuff: its tags and modifiers, how long it stays, and how it gets on with
## others.

enum TargetType { INN, STAFF, ZONE }
enum Category { ENVIRONMENT, SECURITY, FINANCE, MOOD, REPUTATION, INGREDIENTS, OPINION, FACTION }
enum DurationType { TIME, CONDITIONAL, INFINITE }
enum ConflictRule { ADD, OVERRIDE }
enum ProjectionRule { ANY, ALL, WEIGHTED }

const DISTINCT := ["tags", "suspension_stops"]
const REFERENCES := {"suspension_stops": "InnAttributeTable"}
## This is the one target of an inn buff.
const INN := "inn"
const PERCENT_SCALE := 100

@export var buff_id: String = ""
@export var display_name: String = ""
@export var target_type: TargetType = TargetType.INN
@export var category: Category = Category.ENVIRONMENT
@export var tags: Array[String] = []
@export var modifiers: Array[InnModifierRow] = []
@export var duration_type: DurationType = DurationType.TIME
## Only a Time buff reads it.
@export var duration_minutes: int = 0
@export var condition: InnConditionRow = null
@export var conflict_group: String = ""
@export var conflict_rule: ConflictRule = ConflictRule.ADD
## Only Override reads it.
@export var priority: int = 0
## Only a staff buff reads it.
@export var projection: ProjectionRule = ProjectionRule.ANY
## Only Weighted reads it.
@export_range(1, 100) var projection_percent: int = 100
## The condition combines these, and each may combine earlier ones.
@export var clauses: Array[InnConditionRow] = []
@export var projects_modifiers: bool = false
## Suspension stops only the modifiers of these attributes. Without any, it stops all, and the tags.
@export var suspension_stops: Array[String] = []
## Only an event unmounts it.
@export var repair_only: bool = false
