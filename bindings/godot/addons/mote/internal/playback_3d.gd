@tool
extends "playback.gd"

# Godot sorts by distance, so a node's draws stand this far apart to keep their order.
const METERS_BETWEEN_DRAWS := 0.002

var _visual: VisualInstance3D
var _layers := 1
var _ray := PhysicsRayQueryParameters3D.new()
var _ball: PhysicsShapeQueryParameters3D


func _init(visual: VisualInstance3D) -> void:
	super(visual)
	_visual = visual


func _watched() -> Variant:
	return _layers_and_place if _visual.is_physics_interpolated_and_enabled() else _visual.get_layer_mask


func _layers_and_place() -> Array:
	return [_visual.layers, _transform()]


func follow() -> void:
	if _layers != _visual.layers:
		_layers = _visual.layers
		update_stage()
	place(false)


func update_modulate() -> void:
	for draw: Draw in _draws.values():
		_modulate(draw)


func _modulate(draw: Draw) -> void:
	var color: Color = _visual.get(&"modulate")
	if _stage.target.y & Stage.TARGET_LINEAR:
		color = color.srgb_to_linear()
	draw.material.set_shader_parameter(&"mote_modulate", Vector4(color.r, color.g, color.b, color.a))


func _transform() -> Transform3D:
	if _visual.is_physics_interpolated_and_enabled():
		return _visual.get_global_transform_interpolated()
	return _visual.global_transform


func _attach(draw: Draw) -> void:
	# Godot's copy of the screen holds nothing transparent, so what reads it would wipe out any that came before.
	draw.material.render_priority = -1 if draw.look.reads_screen else 0
	_modulate(draw)
	RenderingServer.instance_set_base(draw.rid, draw.multimesh.get_rid())
	RenderingServer.instance_set_scenario(draw.rid, _visual.get_world_3d().scenario)
	RenderingServer.instance_set_layer_mask(draw.rid, _layers)
	RenderingServer.instance_set_transform(draw.rid, _box())
	RenderingServer.instance_geometry_set_material_override(draw.rid, draw.material.get_rid())
	if not draw.look.casts_shadow:
		RenderingServer.instance_geometry_set_cast_shadows_setting(draw.rid, RenderingServer.SHADOW_CASTING_SETTING_OFF)


func _set_order(draw: Draw, order: int) -> void:
	RenderingServer.instance_set_pivot_data(draw.rid, _visual.sorting_offset + order * METERS_BETWEEN_DRAWS, false)


func _apply_bounds() -> void:
	for draw: Draw in _draws.values():
		RenderingServer.instance_set_transform(draw.rid, _box())


# Shaders ignore it. It takes a draw's unit box to the bounds for culling, and gives their middle for sorting.
func _box() -> Transform3D:
	return Transform3D(Basis.from_scale(bounds.size.maxf(0.001)), bounds.get_center())


func _make_light() -> Node:
	var light := OmniLight3D.new()
	light.top_level = true
	light.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	return light


func _set_light(light: Node, color: Color, energy: float, at: Vector3, radius: float) -> void:
	var lamp := light as OmniLight3D
	lamp.light_color = color
	# Godot's falloff is 1 / distance, and this makes the two agree a third of the way out.
	lamp.light_energy = energy * radius * 0.152
	lamp.position = at
	lamp.omni_range = radius
	lamp.layers = _layers


func _cast(from: Vector3, to: Vector3, radius: float) -> PackedVector3Array:
	var space := _visual.get_world_3d().direct_space_state
	_ray.collision_mask = _visual.get(&"collision_mask")
	_ray.from = from
	_ray.to = to
	var hit := space.intersect_ray(_ray)
	if hit:
		return [hit.position, hit.normal]
	if radius > 0:
		if not _ball:
			_ball = PhysicsShapeQueryParameters3D.new()
			_ball.shape = SphereShape3D.new()
		_ball.shape.set(&"radius", radius)
		_ball.collision_mask = _ray.collision_mask
		_ball.transform = Transform3D(Basis.IDENTITY, to)
		hit = space.get_rest_info(_ball)
	return [hit.get("point", Vector3.ZERO), hit.get("normal", Vector3.ZERO)]
