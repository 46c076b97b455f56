class_name SmokeServices
extends RefCounted
## Makes the game's autoloads anew for each case: one ConfigDB and one RngService.
##
## Each is made on first use, for the catalog that --catalog picks, and freed with this object.

static var catalog := ConfigDatabase.catalog_option("tables", OS.is_debug_build())
static var only := ConfigDatabase.option("tables", "").split(",", false)
## Each root is read once per process.
static var table_cache := {}

var data_root: String

var _config: ConfigDatabase
var _rng: RandomService


## An empty root stands for the game's own tables, which are all that a release build takes.
func _init(root: String) -> void:
	data_root = root if root and OS.is_debug_build() else shipped_root()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for service: Node in [_config, _rng]:
			if service:
				service.free()


## Makes a ConfigDB for the command line's catalog.
## It has loaded nothing, and is the caller's to free.
## It shows no warnings, because checks are refused on purpose.
static func new_config(debug: bool) -> ConfigDatabase:
	# The typed properties of GameConfig would hide another catalog's tables of the same file name.
	var kind: GDScript = GameConfig if catalog == "tables" else ConfigDatabase
	var limit := only if debug else PackedStringArray()
	var made: ConfigDatabase = kind.new(catalog, limit, debug, table_cache)
	made.send_warnings_to(Callable())
	return made


static func shipped_root() -> String:
	if catalog in TableCatalog.NAMES:
		return ConfigDatabase.SHIPPED_ROOTS.path_join(catalog)
	return TableCatalog.find(catalog).shipped_root


func config() -> ConfigDatabase:
	if _config == null:
		_config = new_config(OS.is_debug_build())
		_config.boot(shipped_root(), data_root)
	return _config


## The service keeps no log.
func rng() -> RandomService:
	if _rng == null:
		var purposes: Array = RandomService.PURPOSES.get(catalog, [])
		_rng = RandomService.new(purposes, RandomService.DEFAULT_SALT, "")
	return _rng
