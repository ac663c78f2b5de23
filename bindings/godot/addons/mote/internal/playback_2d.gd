@tool
extends "playback.gd"

const LIGHT_TEXTURE_SIDE := 128

var _item: Node2D
var _light_texture: GradientTexture2D
var _ray := PhysicsRayQueryParameters2D.new()
var _ball: PhysicsShapeQueryParameters2D


func _init(item: Node2D) -> void:
	super(item)
	_item = item


func _watched() -> Variant:
	return _item.get_self_modulate


func follow() -> void:
	for draw: Draw in _draws.values():
		RenderingServer.canvas_item_set_self_modulate(draw.rid, _item.self_modulate)


func place(jumps: bool) -> void:
	super(jumps)
	_apply_bounds()


func _pixels_per_meter() -> float:
	return preset.pixels_per_meter if preset else 100.0


func _to_pixels(meters: Vector3) -> Vector2:
	return Vector2(meters.x, -meters.y) * _pixels_per_meter()


func _to_meters(pixels: Vector2) -> Vector3:
	return Vector3(pixels.x, -pixels.y, 0) / _pixels_per_meter()


func _transform() -> Transform3D:
	var flat := _item.global_transform
	var depth := Vector3.BACK * sqrt(absf(flat.determinant()))
	return Transform3D(Vector3(flat.x.x, -flat.x.y, 0), Vector3(-flat.y.x, flat.y.y, 0), depth, _to_meters(flat.origin))


func _own_event(event: Dictionary) -> Dictionary:
	event.position = _to_pixels(event.position)
	event.velocity = _to_pixels(event.velocity)
	event.normal = _to_pixels(event.normal).normalized()
	return event


func _attach(draw: Draw) -> void:
	draw.material.set_shader_parameter(&"mote_pixels_per_meter", _pixels_per_meter())
	RenderingServer.canvas_item_set_parent(draw.rid, _item.get_canvas_item())
	RenderingServer.canvas_item_set_self_modulate(draw.rid, _item.self_modulate)
	RenderingServer.canvas_item_set_material(draw.rid, draw.material.get_rid())
	RenderingServer.canvas_item_set_copy_to_backbuffer(draw.rid, draw.look.reads_screen, Rect2())
	RenderingServer.canvas_item_add_multimesh(draw.rid, draw.multimesh.get_rid())
	_apply_bounds()


func _set_order(draw: Draw, order: int) -> void:
	# The node's children count up from 0, and come after it.
	RenderingServer.canvas_item_set_draw_index(draw.rid, order - (1 << 30))


func _apply_bounds() -> void:
	if _draws.is_empty() or is_zero_approx(_item.global_transform.determinant()):
		return
	var covered := Rect2(_to_pixels(bounds.position), _to_pixels(bounds.size)).abs()
	for draw: Draw in _draws.values():
		RenderingServer.canvas_item_set_custom_rect(draw.rid, true, _item.global_transform.affine_inverse() * covered)


func _make_light() -> Node:
	if not _light_texture:
		_light_texture = GradientTexture2D.new()
		_light_texture.width = LIGHT_TEXTURE_SIDE
		_light_texture.height = LIGHT_TEXTURE_SIDE
		_light_texture.fill = GradientTexture2D.FILL_RADIAL
		_light_texture.fill_from = Vector2(0.5, 0.5)
		_light_texture.fill_to = Vector2(1, 0.5)
		var falloff := Gradient.new()
		falloff.colors = [Color.WHITE, Color(1, 1, 1, 0)]
		for step in range(1, 8):
			falloff.add_point(step / 8.0, Color(1, 1, 1, (1 - step / 8.0) ** 2))
		_light_texture.gradient = falloff
	var light := PointLight2D.new()
	light.top_level = true
	light.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	light.texture = _light_texture
	return light


func _set_light(light: Node, color: Color, energy: float, at: Vector3, radius: float) -> void:
	var lamp := light as PointLight2D
	lamp.color = color
	lamp.energy = energy
	lamp.position = _to_pixels(at)
	lamp.texture_scale = 2 * radius * _pixels_per_meter() / LIGHT_TEXTURE_SIDE


func _cast(from: Vector3, to: Vector3, radius: float) -> PackedVector3Array:
	var space := _item.get_world_2d().direct_space_state
	_ray.collision_mask = _item.get(&"collision_mask")
	_ray.from = _to_pixels(from)
	_ray.to = _to_pixels(to)
	var hit := space.intersect_ray(_ray)
	if hit:
		return [_to_meters(hit.position), _to_meters(hit.normal)]
	if radius > 0:
		if not _ball:
			_ball = PhysicsShapeQueryParameters2D.new()
			_ball.shape = CircleShape2D.new()
		_ball.shape.set(&"radius", radius * _pixels_per_meter())
		_ball.collision_mask = _ray.collision_mask
		_ball.transform = Transform2D(0, _ray.to)
		hit = space.get_rest_info(_ball)
	return [_to_meters(hit.get("point", Vector2.ZERO)), _to_meters(hit.get("normal", Vector2.ZERO))]
