class_name WrittenResource
extends RefCounted
## Holds a resource as its .tres file spells it, before the engine coerces or drops any value.
##
## ConfigFile has the syntax of a .tres file and knows no schema, so it does the parsing.
## What it would load, coerce or forget is first rewritten, with links as marked node paths.

const OF_EVERY_RESOURCE: Array[String] = ["resource_name", "resource_local_to_scene"]
const MARK := "written:"
const STRING := r'"(?:[^"\\]++|\\[\s\S])*+"'
const LINK := r'(?<kind>Sub|Ext)Resource\s*\(\s*"?(?<id>[^")]*)"?\s*\)'
const CONTAINER_TYPE := r"(?<container>Array|Dictionary)\s*\[[^\]]*\]"
const TAG := r'^[ \t]*\[(?<tag>\w+_resource)(?<attributes>(?:[^"\]]|"[^"]*")*)\]'

# Strings and comments are matched too, so that nothing within them is rewritten.
static var _rewritten := RegEx.create_from_string(
	"(?m)" + "|".join([STRING, ";.*", TAG, LINK, CONTAINER_TYPE, r"(?<null>\b(?:null|nil)\b)"])
)
static var _attribute := RegEx.create_from_string(r'(\w+)\s*=\s*(?:"([^"]*)"|(\w+))')

var has_script := false
## This is null if the resource has no script, or one that is built into the file.
var script_class: Script
## A row is a WrittenResource too, or a Resource if its own file has no text.
var properties: Dictionary[String, Variant] = {}
## The engine drops these properties, because they stand above `script =`.
var above_script: Array[String] = []


## Returns the main resource of a file that the engine has loaded, or null if there is no text.
## An export has none: it holds a binary copy, and a .remap file that leads there.
static func read(path: String) -> WrittenResource:
	var has_text := path.ends_with(".tres") and FileAccess.file_exists(path)
	if not has_text or FileAccess.file_exists(path + ".remap"):
		return null
	var links := {}
	var file := ConfigFile.new()
	file.parse(_rewrite(FileAccess.get_file_as_string(path), path.get_base_dir(), links))
	# A section can only link to those above it, so each link is known by the time it is met.
	for section: String in file.get_sections():
		var resource: WrittenResource = links.get_or_add(section, WrittenResource.new())
		for key: String in file.get_section_keys(section):
			resource._take(key, _linked(file.get_value(section, key), links))
	return links.get("resource", WrittenResource.new())


## Returns the text for ConfigFile, and puts what each tag declares into `links`.
static func _rewrite(text: String, folder: String, links: Dictionary) -> String:
	var pieces := PackedStringArray()
	var copied := 0
	for found: RegExMatch in _rewritten.search_all(text):
		if found.names:
			pieces.append(text.substr(copied, found.get_start() - copied))
			pieces.append(_replacement(found, folder, links))
			copied = found.get_end()
	return "".join(pieces) + text.substr(copied)


static func _replacement(found: RegExMatch, folder: String, links: Dictionary) -> String:
	if found.get_string("null"):
		return 'NodePath("%snull")' % MARK
	if found.get_string("kind"):
		return (
			'NodePath("%s%s")'
			% [MARK, _link_name(found.get_string("kind"), found.get_string("id"))]
		)
	if found.get_string("container"):
		var is_array := found.get_string("container") == "Array"
		return "Array[Variant]" if is_array else "Dictionary[Variant, Variant]"
	var attributes: Dictionary[String, String] = {}
	for pair: RegExMatch in _attribute.search_all(found.get_string("attributes")):
		attributes[pair.get_string(1)] = pair.get_string(2) + pair.get_string(3)
	var link := _link_name(found.get_string("tag").get_slice("_", 0), attributes.get("id", ""))
	match found.get_string("tag"):
		"ext_resource":
			links[link] = _external(attributes, folder)
		"sub_resource":
			links[link] = WrittenResource.new()
	return "[%s]" % link


## An id may hold any character, and a node path may not.
static func _link_name(kind: String, id: String) -> String:
	return kind.to_lower() + id.to_utf8_buffer().hex_encode()


static func _external(attributes: Dictionary[String, String], folder: String) -> Object:
	var path: String = attributes.get("path", "")
	var uid := ResourceUID.text_to_id(attributes.get("uid", ""))
	if ResourceUID.has_id(uid):
		path = ResourceUID.get_id_path(uid)
	elif path.is_relative_path():
		path = folder.path_join(path)
	var written := read(path)
	if written or not ResourceLoader.exists(path):
		return written
	return ResourceLoader.load(path)


static func _linked(value: Variant, links: Dictionary) -> Variant:
	if value is Array:
		return value.map(_linked.bind(links))
	if value is NodePath and str(value).begins_with(MARK):
		return links.get(str(value).trim_prefix(MARK))
	return value


func _take(key: String, value: Variant) -> void:
	if key == "script":
		has_script = value != null
		script_class = value if value is Script else null
		above_script.assign(properties.keys())
	elif key not in OF_EVERY_RESOURCE and not key.begins_with("metadata/"):
		properties[key] = value
