extends RefCounted
## Lists the tables of a game that the rules know nothing of. They ship beside this script.


static func tables() -> Array[Script]:
	return [ShopPotionTable]
