@tool
@icon("icons/effect_2d.svg")
class_name MoteEffect2D
extends Node2D
## Plays a [MotePreset] in 2D.
##
## The preset's parameters appear below its properties, where an [AnimationPlayer] can key them.
## Places are in pixels, by the preset's [member MotePreset.pixels_per_meter].
## [codeblock]
## MoteEffect2D.play_at(preload("res://effects/hit_spark.mote.json"), self, where)
## [/codeblock]

## Its last particle has died, and no more will be born.
signal finished
## One of the preset's event rules was met. [param event] has [code]kind[/code], [code]emitter[/code],
## [code]particle[/code] and [code]time[/code], and a global [code]position[/code], [code]velocity[/code] and
## [code]normal[/code].
signal particle_event(event: Dictionary)

const _Playback := preload("internal/playback_2d.gd")

## A [code].mote.json[/code] or a [code].motepack[/code].
@export var preset: MotePreset:
	set(chosen):
		preset = chosen
		_playback.set_preset(chosen)
## One of the preset's [member MotePreset.variants], or empty for the preset as it is. A change starts it again.
@export var variant := "":
	set(chosen):
		variant = chosen
		_playback.set_variant(chosen)
## It starts when it is ready. In the editor it always plays.
@export var autoplay := true
## Whether particles are being born. Turning it on resumes a loop that has not died out, and otherwise plays anew.
@export_custom(PROPERTY_HINT_NONE, "", PROPERTY_USAGE_EDITOR) var emitting: bool:
	get:
		return _playback.emitting
	set(emits):
		_playback.set_emitting(emits)
## Multiplies its time. 0 freezes it.
@export_range(0, 4, 0.01, "or_greater") var speed_scale := 1.0:
	set(speed):
		speed_scale = speed
		_playback.update_speed()
## Each play differs. Otherwise each is that of [member seed].
@export var random_seed := true
## The same seed gives the same particles, here and in Mote.
@warning_ignore("shadowed_global_identifier")
@export var seed := 0
## The physics layers that particles hit, in those emitters that have collision on.
@export_flags_2d_physics var collision_mask := 0:
	set(mask):
		collision_mask = mask
		_playback.update_collision(mask != 0)

var _playback := _Playback.new(self)


## Plays [param effect] once at the global position [param where], as a child of [param parent], and then frees it.
static func play_at(effect: MotePreset, parent: Node, where: Vector2, its_variant := "") -> MoteEffect2D:
	var made := MoteEffect2D.new()
	made.preset = effect
	made.variant = its_variant
	parent.add_child(made)
	made.global_position = where
	made._playback.play_once()
	return made


## Starts from the beginning, with no particles.
func play() -> void:
	_playback.play()


## Ends emission. The living particles play out, and then [signal finished] comes.
func stop() -> void:
	_playback.set_emitting(false)


## Shows the effect as it is [param time] seconds after its start, and plays on from there.
func seek(time: float) -> void:
	_playback.seek(time)


## Call it after a jump in position, so that no particles are left along the way.
func teleport() -> void:
	_playback.place(true)


## Sets one of the preset's parameters to a number, a vector or a [Color].
func set_parameter(parameter: String, value: Variant) -> void:
	_playback.set_parameter(parameter, value)


## Recolours it, textures included: a turn of the [param hue] in degrees, and two factors.
func set_grade(hue: float, saturation := 1.0, brightness := 1.0) -> void:
	_playback.set_grade(hue, saturation, brightness)


## Whether it has started, and not yet finished.
func is_playing() -> bool:
	return _playback.is_playing


## The seconds since it started.
func get_time() -> float:
	return _playback.status()[0]


## How many particles are alive.
func get_particle_count() -> int:
	return _playback.status()[1]


## The text that [code]mote sim[/code] prints as its hash, for the same seed and time.
func get_state_hash() -> String:
	return _playback.state_hash()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_TRANSFORM_CHANGED:
			_playback.place(false)
		NOTIFICATION_VISIBILITY_CHANGED:
			_playback.update_stage()
		NOTIFICATION_ENTER_TREE:
			set_notify_transform(true)
			_playback.notify(what)
		_:
			_playback.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _playback.warnings()


func _validate_property(property: Dictionary) -> void:
	_playback.suggest_variants(property)


func _get_property_list() -> Array[Dictionary]:
	return _playback.properties()


func _get(property: StringName) -> Variant:
	return _playback.get_property(property)


func _set(property: StringName, value: Variant) -> bool:
	return _playback.set_property(property, value)


func _property_can_revert(property: StringName) -> bool:
	return _playback.default_of(property) != null


func _property_get_revert(property: StringName) -> Variant:
	return _playback.default_of(property)
