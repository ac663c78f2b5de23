@tool
extends RefCounted
# The effects of one viewport, in 3D or at one scale in 2D. They share a camera, lights and a data texture.

const SceneLights := preload("scene_lights.gd")

# From mote.h.
const LANGUAGE_SPATIAL := 2
const LANGUAGE_CANVAS := 3
const TARGET_LINEAR := 1
const TARGET_SCENE_DEPTH := 2
const TARGET_SCENE_COLOR := 4
const TARGET_KEEP_LOOK := 64
const DATA_WIDTH := 2048

var id := get_instance_id()
var viewport: Viewport
var target: Vector2i  # The language and the flags.
var members := 0
var lit_members := 0  # Lights are only looked for if some take them.
var pages: Array[ImageTexture] = []

var _pixels_per_meter: float


func _init(its_viewport: Viewport, pixels_per_meter: float) -> void:
	viewport = its_viewport
	_pixels_per_meter = pixels_per_meter
	var is_flat := pixels_per_meter > 0
	target = Vector2i(LANGUAGE_CANVAS if is_flat else LANGUAGE_SPATIAL, TARGET_SCENE_COLOR | TARGET_KEEP_LOOK)
	if not is_flat:
		target.y |= TARGET_SCENE_DEPTH
	if RenderingServer.get_current_rendering_method() != "gl_compatibility" and (not is_flat or viewport.use_hdr_2d):
		target.y |= TARGET_LINEAR


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		MoteNative.remove_stage(id)


# Returns what its nodes must change.
func draw(scene_lights: SceneLights) -> Array:
	var camera := _camera()
	var lights := PackedFloat32Array()
	if lit_members > 0:
		if _pixels_per_meter > 0:
			lights = scene_lights.in_2d(viewport, _pixels_per_meter)
		else:
			lights = scene_lights.in_3d(viewport, camera)
	var eye := camera.get_camera_transform() if camera else Transform3D.IDENTITY
	var frame: Array = MoteNative.draw_stage(id, eye, target.x, target.y, lights.to_byte_array())
	for index: int in frame[0].size():
		_upload(index, frame[0][index])
	return frame[1]


func _camera() -> Camera3D:
	if _pixels_per_meter > 0:
		return null
	if Engine.is_editor_hint():
		var editor := Engine.get_singleton(&"EditorInterface")
		var edited: Viewport = editor.call(&"get_editor_viewport_3d", 0)
		if edited.find_world_3d() == viewport.find_world_3d():
			return edited.get_camera_3d()
	return viewport.get_camera_3d()


func _upload(index: int, bytes: PackedByteArray) -> void:
	@warning_ignore("integer_division")
	var image := Image.create_from_data(DATA_WIDTH, bytes.size() / (DATA_WIDTH * 16), false, Image.FORMAT_RGBAF, bytes)
	if index == pages.size():
		pages.append(ImageTexture.create_from_image(image))
	elif pages[index].get_height() == image.get_height():
		pages[index].update(image)
	else:
		pages[index].set_image(image)
