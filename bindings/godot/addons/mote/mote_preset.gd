@tool
@icon("icons/preset.svg")
class_name MotePreset
extends Resource
## An effect that was made in Mote, for a [MoteEffect3D] or a [MoteEffect2D] to play.
##
## Loading a [code].mote.json[/code] or a [code].motepack[/code] gives one. In the editor, and in a game run from
## it, it reloads when its file or one of its textures is saved. An exported game holds it as a pack.

const Look := preload("internal/look.gd")
const Environments := preload("internal/environments.gd")

# Every preset that is loaded, playing or not. Godot loads on any thread.
static var _ids: Dictionary[int, bool] = {}
static var _ids_lock := Mutex.new()

## The file that it was read from.
@export_storage var source := "":
	set(path):
		source = path
		reload()

## Why the file cannot be played, or else empty. While a new version has an error, the last good one plays.
var error := "This preset has no file. Drag a .mote.json or a .motepack from the FileSystem dock."
## The length of one loop, in seconds.
var duration := 0.0
## Whether it plays until it is stopped.
var loops := false
## Its scale in 2D.
var pixels_per_meter := 100.0
## The names that a node's [code]variant[/code] can have.
var variants := PackedStringArray()

var _effect := 0
var _facts := {}
var _looks: Dictionary[int, Look] = {}
var _targets: Array[Vector2i] = []
var _variants: Dictionary[String, MotePreset] = {}  # Those that have been asked for. They have no source.


func _init() -> void:
	_ids_lock.lock()
	_ids[get_instance_id()] = true
	_ids_lock.unlock()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _effect != 0 and source:
		MoteNative.unload_preset(_effect)


## Reads the file again. Effects that are playing it keep their particles.
func reload() -> void:
	var is_packed := source.begins_with("res://") and not OS.has_feature("editor")
	var content: Variant = ProjectSettings.globalize_path(source)
	if is_packed:
		content = FileAccess.get_file_as_bytes(source)
	var facts: Dictionary = MoteNative.load_preset(_effect, content)
	var message: String = facts.message
	message = source + ": " + message if is_packed and message else message
	message = message.replace(ProjectSettings.globalize_path(source), source) if not is_packed else message
	error = "" if facts.has("effect") else message
	if error:
		push_error(error)
	else:
		if message:
			push_warning(message)
		_take(facts)
		_variants.clear()
	emit_changed()


## A new [Environment] with the preset's bloom and tone mapping, or [param base] with those set.
func make_environment(base: Environment = null) -> Environment:
	return Environments.matching(_facts, base if base else Environment.new())


func _take(facts: Dictionary) -> void:
	_facts = facts
	_effect = facts.effect
	error = ""
	duration = facts.duration
	loops = facts.loops
	pixels_per_meter = facts.pixels_per_meter
	variants = facts.variants
	_looks = {}
	_targets.clear()


# It lasts only as long as this one does. Null if there is none of that name, or it cannot be played.
func _variant(key: String) -> MotePreset:
	if key.is_empty() or _effect == 0:
		return self
	if key in variants and not _variants.has(key):
		var facts: Dictionary = MoteNative.variant(_effect, key)
		if facts.has("effect"):
			_variants[key] = MotePreset.new()
			_variants[key]._take(facts)
		else:
			push_error(facts.message)
	return _variants.get(key)


# Whether a change to those presets may be one to this.
func _depends_on(presets: Array) -> bool:
	var may_nest: bool = error or _facts.nests or _facts.message or not variants.is_empty()
	return may_nest or ProjectSettings.globalize_path(source).simplify_path() in presets


# Makes its shaders and textures for a language and its flags, if that has not been done.
func _prepare(target: Vector2i) -> void:
	if _effect == 0 or target in _targets:
		return
	_targets.append(target)
	for entry: Array in MoteNative.looks(_effect, target.x, target.y):
		_looks[entry[0]] = Look.new(entry[1], target.x)


static func _reload_changed() -> void:
	var changed: Array = MoteNative.changed_files()
	if changed.is_empty():
		return
	# Any preset may use a texture or a mesh.
	var only_presets := changed.all(func(path: String) -> bool: return path.ends_with(".mote.json"))
	_ids_lock.lock()
	for id: int in _ids.keys():
		var preset := instance_from_id(id) as MotePreset
		if not preset:
			_ids.erase(id)
		elif preset.source and (not only_presets or preset._depends_on(changed)):
			preset.reload()
	_ids_lock.unlock()
