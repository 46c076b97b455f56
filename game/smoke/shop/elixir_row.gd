extends ShopPotionRow
## Adds a field of its own to a row.

@export_range(1, 9) var charges: int = 1
