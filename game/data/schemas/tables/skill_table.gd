class_name SkillTable
extends DataTable

const FILE := "skills.tres"
const KEY := ["skill_id"]

@export var rows: Array[SkillRow] = []
