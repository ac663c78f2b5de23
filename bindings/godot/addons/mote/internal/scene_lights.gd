@tool
extends RefCounted
# The scene's lights, as mote.h's: twelve floats each.

enum Kind { AMBIENT, DIRECTIONAL, POINT }

# Marks the lights that particles are, which their own effect counts already.
const OWN := &"_mote_light"

var _nodes: Dictionary[Node, bool] = {}


func _init(tree: SceneTree) -> void:
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)
	for type: String in ["Light3D", "Light2D", "CanvasModulate"]:
		for node in tree.root.find_children("*", type, true, false):
			_on_node_added(node)


func in_3d(viewport: Viewport, camera: Camera3D) -> PackedFloat32Array:
	var world := viewport.find_world_3d()
	var lights := PackedFloat32Array()
	for node: Node in _nodes:
		var light := node as Light3D
		if not light or not light.is_visible_in_tree() or light.light_negative or light.get_world_3d() != world:
			continue
		var color := light.light_color
		var ahead := -light.global_basis.z.normalized()
		var reach := light.get_param(Light3D.PARAM_RANGE)
		if light is DirectionalLight3D:
			lights += _light(Kind.DIRECTIONAL, color, light.light_energy, ahead)
		elif light is SpotLight3D:
			lights += _light(Kind.POINT, color, light.light_energy, light.global_position + ahead * reach / 2, reach / 2)
		else:
			lights += _light(Kind.POINT, color, light.light_energy, light.global_position, reach)
	var environment := camera.environment if camera and camera.environment else world.environment
	if environment and (lights or environment.ambient_light_source == Environment.AMBIENT_SOURCE_COLOR):
		lights += _light(Kind.AMBIENT, _ambient_color(environment), environment.ambient_light_energy)
	return lights


func in_2d(viewport: Viewport, pixels_per_meter: float) -> PackedFloat32Array:
	var lights := PackedFloat32Array()
	var ambient := Color.WHITE
	for node: Node in _nodes:
		var item := node as Node2D
		if not item or not item.is_visible_in_tree() or item.get_viewport() != viewport:
			continue
		if item is CanvasModulate:
			ambient = (item as CanvasModulate).color
		var sun := item as DirectionalLight2D
		if sun and sun.enabled:
			var down := sun.global_transform.y.normalized()
			var ahead := Vector3(down.x, -down.y, 0).lerp(Vector3.FORWARD, clampf(sun.height, 0, 1))
			lights += _light(Kind.DIRECTIONAL, sun.color, sun.energy, ahead)
		var lamp := item as PointLight2D
		if lamp and lamp.enabled and lamp.texture:
			var reach := lamp.texture.get_width() * lamp.texture_scale * absf(lamp.global_scale.x) / 2
			# Godot lights a flat sprite from no height at all, and Mote could not.
			var place := Vector3(lamp.global_position.x, -lamp.global_position.y, maxf(lamp.height, reach / 4))
			lights += _light(Kind.POINT, lamp.color, lamp.energy, place / pixels_per_meter, reach / pixels_per_meter)
	if lights or ambient != Color.WHITE:
		lights += _light(Kind.AMBIENT, ambient, 1)
	return lights


func _on_node_added(node: Node) -> void:
	if (node is Light3D or node is Light2D or node is CanvasModulate) and not node.has_meta(OWN):
		_nodes[node] = true


func _on_node_removed(node: Node) -> void:
	_nodes.erase(node)


static func _light(kind: Kind, color: Color, energy: float, v := Vector3.DOWN, radius := 0.0) -> PackedFloat32Array:
	var c := color.clamp(Color(0, 0, 0), Color(1e6, 1e6, 1e6))
	return [kind, c.r, c.g, c.b, maxf(energy, 0), v.x, v.y, v.z, v.x, v.y, v.z, maxf(radius, 0)]


static func _ambient_color(environment: Environment) -> Color:
	var source := environment.ambient_light_source
	if source == Environment.AMBIENT_SOURCE_DISABLED:
		return Color.BLACK
	if source == Environment.AMBIENT_SOURCE_COLOR:
		return environment.ambient_light_color
	if source == Environment.AMBIENT_SOURCE_BG and environment.background_mode == Environment.BG_COLOR:
		return environment.background_color
	if source == Environment.AMBIENT_SOURCE_BG and environment.background_mode != Environment.BG_SKY:
		return RenderingServer.get_default_clear_color()
	var sky := environment.sky.sky_material as ProceduralSkyMaterial if environment.sky else null
	var color := (sky.sky_top_color + sky.sky_horizon_color + sky.ground_bottom_color) / 3 if sky else Color(0.4, 0.4, 0.4)
	return environment.ambient_light_color.lerp(color, environment.ambient_light_sky_contribution)
