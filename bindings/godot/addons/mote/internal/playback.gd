@tool
extends RefCounted
# What the two nodes have in common. playback_3d.gd and playback_2d.gd fill in the methods at the end.

enum Change { SLOT, GONE, BOUNDS, LIGHTS }

const Stage := preload("stage.gd")
const Draw := preload("draw.gd")
const PARAMETERS := "parameters/"
const SERVER := &"_mote_server"

var node: Node
var preset: MotePreset  # The node's, or the variant of it that plays.
var emitting := false
var is_playing := false
var bounds := AABB()  # In Mote's world.

var _id: int = MoteNative.add_player()
var _original: MotePreset
var _variant := ""
var _grade := Vector4(0, 1, 1, 0)
var _stage: Stage
var _takes_light := false
var _draws: Dictionary[int, Draw] = {}
var _lights: Array[Node] = []
var _values: Dictionary[String, Variant] = {}  # The parameters that differ from the preset's.
var _effect := 0  # That its instance plays, or 0 if it has none.
var _frees_node := false


func _init(its_node: Node) -> void:
	node = its_node


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		MoteNative.remove_player(_id)


func notify(what: int) -> void:
	match what:
		Node.NOTIFICATION_ENTER_TREE:
			_playbacks()[_id] = self
			MoteNative.watch(_id, _watched())
			place(true)
			update_speed()
			update_stage()
		Node.NOTIFICATION_EXIT_TREE:
			_playbacks().erase(_id)
			MoteNative.watch(_id, null)
			MoteNative.set_speed(_id, 0.0)
			_join(null)
		Node.NOTIFICATION_READY:
			if _effect == 0 and (node.get(&"autoplay") or Engine.is_editor_hint()):
				play()
		Node.NOTIFICATION_PAUSED, Node.NOTIFICATION_UNPAUSED, Node.NOTIFICATION_DISABLED, Node.NOTIFICATION_ENABLED:
			update_speed()
		Node.NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
			MoteNative.watch(_id, _watched() if node.is_inside_tree() else null)
			place(true)


func set_preset(chosen: MotePreset) -> void:
	if chosen == _original:
		return
	if _original:
		_original.changed.disconnect(_on_preset_changed)
	_original = chosen
	if _original:
		_original.changed.connect(_on_preset_changed)
	_on_preset_changed()


func set_variant(chosen: String) -> void:
	if chosen != _variant:
		_variant = chosen
		_on_preset_changed()


func set_grade(hue: float, saturation: float, brightness: float) -> void:
	_grade = Vector4(hue, saturation, brightness, 0)
	MoteNative.set_grade(_id, _grade)


func suggest_variants(property: Dictionary) -> void:
	if property.name == "variant":
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_original.variants) if _original else ""


func play() -> void:
	if not preset or preset._effect == 0:
		return
	_effect = preset._effect
	place(true)
	MoteNative.play(_id, _effect, randi() if node.get(&"random_seed") else node.get(&"seed"))
	is_playing = true
	emitting = true
	_send_parameters()
	MoteNative.set_grade(_id, _grade)
	update_speed()


func play_once() -> void:
	_frees_node = true
	if not is_playing:
		node.queue_free()
	elif preset.loops:
		node.create_tween().tween_callback(set_emitting.bind(false)).set_delay(preset.duration)


func set_emitting(emits: bool) -> void:
	if emits and not emitting and not (is_playing and preset.loops):
		play()
	elif is_playing:
		emitting = emits
		MoteNative.set_emitting(_id, emits)


func seek(time: float) -> void:
	if _effect == 0:
		play()
	if _effect == 0:
		return
	if time < status()[0]:
		emitting = true
		MoteNative.set_emitting(_id, true)
	place(true)
	is_playing = true
	MoteNative.seek(_id, time)


func state_hash() -> String:
	return MoteNative.state_hash(_id)


func status() -> Array:
	return MoteNative.status(_id)


func place(jumps: bool) -> void:
	if node.is_inside_tree():
		MoteNative.place(_id, _transform(), jumps)


func update_speed() -> void:
	MoteNative.set_speed(_id, node.get(&"speed_scale") if node.is_inside_tree() and node.can_process() else 0.0)


func update_collision(collides: bool) -> void:
	MoteNative.set_tracer(_id, Callable(self, &"_trace") if collides else null)


func update_stage() -> void:
	var is_shown: bool = preset and preset._effect != 0 and node.is_inside_tree() and node.call(&"is_visible_in_tree")
	_join(_server().call(&"stage_for", node.get_viewport(), _pixels_per_meter()) if is_shown else null)


func warnings() -> PackedStringArray:
	if not preset:
		return ["There is nothing to play. Drag a .mote.json or a .motepack onto Preset."]
	var message: String = _original.error if _original.error else _original._facts.message
	if _lacks_variant():
		return ['The preset has no variant "%s", so it plays as it is.' % _variant]
	return PackedStringArray([message] if message else [])


func set_parameter(key: String, value: Variant) -> void:
	if preset and preset._effect != 0 and _find_parameter(key).is_empty():
		push_error('%s has no parameter "%s"' % [_original.source, key])
	else:
		set_property(PARAMETERS + key, value)


func set_property(property: String, value: Variant) -> bool:
	if not property.begins_with(PARAMETERS):
		return false
	var key := property.trim_prefix(PARAMETERS)
	_values[key] = value
	_send_parameter(key)
	return true


func get_property(property: String) -> Variant:
	if not property.begins_with(PARAMETERS):
		return null
	return _values.get(property.trim_prefix(PARAMETERS), default_of(property))


func default_of(property: String) -> Variant:
	var declared := _find_parameter(property.trim_prefix(PARAMETERS)) if property.begins_with(PARAMETERS) else []
	if declared.is_empty():
		return null
	var v: Vector4 = declared[3]
	if declared[2] and _pixels_per_meter() > 0:
		return Vector2(v.x, -v.y) * _pixels_per_meter()
	return [v.x, Vector2(v.x, v.y), Vector3(v.x, v.y, v.z), Color(v.x, v.y, v.z, v.w)][declared[1] - 1]


func properties() -> Array[Dictionary]:
	var listed: Array[Dictionary] = []
	for declared: Array in preset._facts.get("parameters", []) if preset else []:
		var property: String = PARAMETERS + declared[0]
		# One that is not saved follows the preset when the artist changes it there.
		var is_own: bool = get_property(property) != default_of(property)
		var usage := PROPERTY_USAGE_DEFAULT if is_own else PROPERTY_USAGE_EDITOR
		listed.append({"name": property, "type": typeof(default_of(property)), "usage": usage})
		if declared[1] == 1 and is_finite(declared[4]) and is_finite(declared[5]):
			listed[-1].merge({"hint": PROPERTY_HINT_RANGE, "hint_string": "%s,%s,0.001" % [declared[4], declared[5]]})
	return listed


func raise_events() -> void:
	if node.has_connections(&"particle_event"):
		for event: Dictionary in MoteNative.events(_id):
			if is_instance_valid(node):
				node.emit_signal(&"particle_event", _own_event(event))


func finish() -> void:
	is_playing = false
	emitting = false
	if Engine.is_editor_hint():
		node.get_tree().create_timer(0.5).timeout.connect(set_emitting.bind(true))
	if _frees_node:
		node.queue_free()
	node.emit_signal(&"finished")


func apply(change: Change, details: Array) -> void:
	match change:
		Change.SLOT:
			var slot: int = details[0]
			if not _draws.has(slot):
				var look := Draw.Look.new(details[6], _stage.target.x) if details[6] else preset._looks[details[1]]
				_draws[slot] = Draw.new(look, slot, _pixels_per_meter() > 0)
				_attach(_draws[slot])
			_draws[slot].resize(details[2], details[3], _stage.pages[details[4]])
			_set_order(_draws[slot], details[5])
		Change.GONE:
			_draws.erase(details[0])
		Change.BOUNDS:
			bounds = AABB(details[0], details[1] - details[0])
			_apply_bounds()
		Change.LIGHTS:
			var bytes: PackedByteArray = details[0]
			_show_lights(bytes.to_float32_array())


func _server() -> RefCounted:
	var tree := node.get_tree()
	if not tree.has_meta(SERVER):
		var script: GDScript = load("res://addons/mote/internal/server.gd")
		tree.set_meta(SERVER, script.new(tree))
	return tree.get_meta(SERVER)


func _playbacks() -> Dictionary:
	return _server().get(&"playbacks")


func _join(stage: Stage) -> void:
	if _stage:
		_stage.members -= 1
		_stage.lit_members -= int(_takes_light)
	_stage = stage
	_draws.clear()
	_show_lights([])
	MoteNative.set_stage(_id, stage.id if stage else 0)
	if stage:
		preset._prepare(stage.target)
		_takes_light = preset._looks.values().any(func(look: Draw.Look) -> bool: return look.is_lit)
		stage.members += 1
		stage.lit_members += int(_takes_light)


func _lacks_variant() -> bool:
	return not _variant.is_empty() and preset != null and preset == _original and preset._effect != 0


func _on_preset_changed() -> void:
	preset = _original._variant(_variant) if _original else null
	preset = preset if preset else _original
	if _lacks_variant() and not Engine.is_editor_hint():
		push_warning('%s has no variant "%s"' % [_original.source, _variant])
	# A reload keeps the instance.
	if not preset or preset._effect != _effect:
		MoteNative.clear(_id)
		_effect = 0
	update_stage()
	place(true)
	_send_parameters()
	var wants_to_play: bool = emitting or node.get(&"autoplay") or Engine.is_editor_hint()
	if _effect == 0:
		is_playing = false
		emitting = false
		if wants_to_play and node.is_node_ready():
			play()
	node.notify_property_list_changed()
	node.update_configuration_warnings()


func _find_parameter(key: String) -> Array:
	for declared: Array in preset._facts.get("parameters", []) if preset else []:
		if declared[0] == key:
			return declared
	return []


func _send_parameters() -> void:
	for key: String in _values:
		_send_parameter(key)


func _send_parameter(key: String) -> void:
	var declared := _find_parameter(key)
	if declared.is_empty():
		return
	var value: Variant = _values[key]
	if value is Vector2 and declared[2] and _pixels_per_meter() > 0:
		value = Vector3(value.x, -value.y, 0) / _pixels_per_meter()
	match typeof(value):
		TYPE_BOOL, TYPE_INT, TYPE_FLOAT:
			MoteNative.set_parameter(_id, key, Vector4.ONE * float(value), mini(declared[1], 3))
		TYPE_VECTOR2:
			MoteNative.set_parameter(_id, key, Vector4(value.x, value.y, 0, 0), 2)
		TYPE_VECTOR3:
			MoteNative.set_parameter(_id, key, Vector4(value.x, value.y, value.z, 0), 3)
		TYPE_COLOR:
			MoteNative.set_parameter(_id, key, Vector4(value.r, value.g, value.b, value.a), 4)
		_:
			push_error('The parameter "%s" takes a number, a vector or a Color' % key)


# Each is a mote_light.
func _show_lights(floats: PackedFloat32Array) -> void:
	@warning_ignore("integer_division")
	var count := floats.size() / 12
	while _lights.size() < count:
		_lights.append(_make_light())
		_lights[-1].set_meta(Stage.SceneLights.OWN, true)
		node.add_child(_lights[-1], false, Node.INTERNAL_MODE_BACK)
	for index in _lights.size():
		_lights[index].set(&"visible", index < count)
		if index < count:
			var f := floats.slice(index * 12, index * 12 + 12)
			_set_light(_lights[index], Color(f[1], f[2], f[3]), f[4], Vector3(f[8], f[9], f[10]), f[11])


# From mote_rays to mote_hits.
func _trace(ray_bytes: PackedByteArray) -> PackedByteArray:
	var f := ray_bytes.to_float32_array()
	var hits := PackedVector3Array()
	if node.is_inside_tree():
		for i in range(0, f.size(), 7):
			hits += _cast(Vector3(f[i], f[i + 1], f[i + 2]), Vector3(f[i + 3], f[i + 4], f[i + 5]), f[i + 6])
	return hits.to_byte_array()


# Gives what a node changes without announcing it. When that differs, `follow` is called before the step.
func _watched() -> Variant:
	return null


func follow() -> void:
	pass


# 0 in 3D.
func _pixels_per_meter() -> float:
	return 0


func _transform() -> Transform3D:
	return Transform3D.IDENTITY


func _own_event(event: Dictionary) -> Dictionary:
	return event


func _attach(_draw: Draw) -> void:
	pass


func _set_order(_draw: Draw, _order: int) -> void:
	pass


func _apply_bounds() -> void:
	pass


func _make_light() -> Node:
	return null


func _set_light(_light: Node, _color: Color, _energy: float, _place: Vector3, _radius: float) -> void:
	pass


# The point that a ball meets and the normal there, or two zeros.
func _cast(_from: Vector3, _to: Vector3, _radius: float) -> PackedVector3Array:
	return []
