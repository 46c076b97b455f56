class_name SmokeServices
extends RefCounted
## Makes the game's autoloads anew for each case: one ConfigDB and one RngService.
##
## Each is made on first use, for the catalog that --catalog picks, and freed with this object.

static var catalog := ConfigDatabase.option("catalog", "tables")
static var only := ConfigDatabase.option("tables", "").split(",", false)
## Each root is read once per process.
static var table_cache := {}

var data_root: String

var _config: ConfigDatabase
var _rng: RandomService


## An empty root stands for the game's own tables.
func _init(root: String) -> void:
	data_root = root if root else ConfigDatabase.SHIPPED_ROOTS.path_join(catalog)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for service: Node in [_config, _rng]:
			if service:
				service.free()


## Makes a ConfigDB for the command line's catalog.
## It has loaded nothing, and is the caller's to free.
static func new_config(debug: bool) -> ConfigDatabase:
	return ConfigDatabase.new(catalog, only, debug, table_cache)


func config() -> ConfigDatabase:
	if _config == null:
		_config = new_config(OS.is_debug_build())
		_config.boot(ConfigDatabase.SHIPPED_ROOTS.path_join(catalog), data_root)
	return _config


## The service keeps no log.
func rng() -> RandomService:
	if _rng == null:
		_rng = RandomService.new(RandomService.PURPOSES[catalog], RandomService.DEFAULT_SALT, "")
	return _rng
