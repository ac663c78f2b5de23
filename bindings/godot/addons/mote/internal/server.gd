@tool
extends RefCounted
# Steps every effect once a frame, after all that may move their nodes, and has each stage draw them.

const Stage := preload("stage.gd")
const SceneLights := preload("scene_lights.gd")
const Playback := preload("playback.gd")
const MSEC_BETWEEN_LOOKS_AT_FILES := 250

var playbacks: Dictionary[int, Playback] = {}

var _tree: SceneTree
var _lights: SceneLights
var _stages: Dictionary[Array, Stage] = {}
var _looked_at_files := 0


func _init(tree: SceneTree) -> void:
	_tree = tree
	_lights = SceneLights.new(tree)
	tree.process_frame.connect(_on_process_frame)


# `pixels_per_meter` is 0 for 3D.
func stage_for(viewport: Viewport, pixels_per_meter: float) -> Stage:
	var key := [viewport.get_instance_id(), pixels_per_meter]
	if not _stages.has(key):
		_stages[key] = Stage.new(viewport, pixels_per_meter)
	return _stages[key]


func _on_process_frame() -> void:
	# A timer runs out after every _process, and what it defers comes after the tweens too.
	if not playbacks.is_empty():
		_tree.create_timer(0, true, false, true).timeout.connect(_advance, CONNECT_DEFERRED)


func _advance() -> void:
	if OS.has_feature("editor") and Time.get_ticks_msec() > _looked_at_files + MSEC_BETWEEN_LOOKS_AT_FILES:
		_looked_at_files = Time.get_ticks_msec()
		MotePreset._reload_changed()
	for id: int in MoteNative.changed_players():
		playbacks[id].follow()
	var news: Array = MoteNative.step(_tree.root.get_process_delta_time())
	for id: int in news[0]:
		if playbacks.has(id):
			playbacks[id].raise_events()
	for id: int in news[1]:
		if playbacks.has(id):
			playbacks[id].finish()
	for key: Array in _stages.keys():
		var stage := _stages[key]
		if not is_instance_valid(stage.viewport):
			_stages.erase(key)
		elif stage.members > 0:
			for change: Array in stage.draw(_lights):
				playbacks[change[0]].apply(change[1], change[2])
