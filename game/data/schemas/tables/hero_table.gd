class_name HeroTable
extends DataTable

const FILE := "hero.tres"
const SINGLETON := true

@export var rows: Array[HeroRow] = []
