class_name ShopPotionRow
extends Resource
## Has the kinds of column that another game may use, and the sample's tables do not.

@export var potion_id: StringName = &""
@export_range(0, 99, 1, "or_less") var price: int = 0
@export_enum("Small", "Large") var size: int = 0
@export var icon: Texture2D = null
