extends Node3D
## Plays each preset in res://effects.

const HIT := preload("res://effects/impact.mote.json")
const FLOATING := [
	"fire_cast", "flame_tail", "galaxy", "hearts", "hit_spark", "muzzle_flash", "pixel_blast", "thruster"
]

var _files: Array[String] = []
var _turn := Vector2(-0.28, 0.44)
var _distance := 8.0

@onready var _effect: MoteEffect3D = $Effect
@onready var _camera: Camera3D = $Camera
@onready var _list: ItemList = $Presets


func _ready() -> void:
	for file in ResourceLoader.list_directory("res://effects"):
		if file.ends_with(".mote.json"):
			_files.append("res://effects/" + file)
			_list.add_item(file.get_slice(".", 0).capitalize())
	_list.item_selected.connect(_show)
	_effect.finished.connect(_effect.play)
	var first := maxi(_files.find(_effect.preset.source), 0)
	_list.select(first)
	_list.grab_focus()
	_show(first)


func _process(_delta: float) -> void:
	_camera.rotation = Vector3(_turn.x, _turn.y, 0)
	_camera.position = Vector3(0, 1.4, 0) + _camera.basis.z * _distance


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_LEFT:
		_turn = Vector2(clampf(_turn.x - motion.relative.y / 200, -1.5, 0.1), _turn.y - motion.relative.x / 200)
	var click := event as InputEventMouseButton
	if not click or not click.pressed:
		return
	match click.button_index:
		MOUSE_BUTTON_WHEEL_UP:
			_distance /= 1.1
		MOUSE_BUTTON_WHEEL_DOWN:
			_distance *= 1.1
		MOUSE_BUTTON_RIGHT:
			var where: Variant = Plane.PLANE_XZ.intersects_ray(_camera.position, _camera.project_ray_normal(click.position))
			if where != null:
				MoteEffect3D.play_at(HIT, self, where)


func _show(index: int) -> void:
	_effect.preset = load(_files[index])
	# Some are made about their middle, and would be half in the ground.
	_effect.position.y = 1.4 if _files[index].get_file().get_slice(".", 0) in FLOATING else 0.0
	var environment := _effect.preset.make_environment()
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color(0.086, 0.09, 0.106)
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.35, 0.37, 0.42)
	_camera.environment = environment
