# Uses the nodes as a game would. Each test_ function starts from an empty scene, and what is wrong is an error.
extends SceneTree

const FRAME := 1 / 60.0
const CARD := {"emission": {"bursts": [{"count": 1}]}, "life": 99, "texture": {"path": "builtin:square"}}

var scene: Node3D
var camera: Camera3D
var made := 0


func _initialize() -> void:
	await process_frame
	for method: Dictionary in get_script().get_script_method_list():
		if not method.name.begins_with("test_"):
			continue
		scene = add(Node3D.new(), root)
		camera = add(Camera3D.new())
		camera.set_orthogonal(4, 0.1, 100)
		camera.position.z = 10
		print("RAN ", method.name)
		await call(method.name)
		scene.free()
	quit()


func add(node: Node, parent: Node = scene) -> Node:
	parent.add_child(node)
	return node


func save(path: String, emitter: Dictionary, keys := {}) -> void:
	var space := "srgb" if RenderingServer.get_current_rendering_method() == "gl_compatibility" else "linear"
	var whole := {"version": 1, "color_space": space, "emitters": [emitter.merged(CARD)]}
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(keys.merged(whole)))


func preset_of(emitter: Dictionary, keys := {}) -> MotePreset:
	made += 1
	save("res://made_%d.mote.json" % made, emitter, keys)
	return load("res://made_%d.mote.json" % made)


func effect_of(emitter: Dictionary, keys := {}, flat := false) -> Node:
	var effect: Node = MoteEffect2D.new() if flat else MoteEffect3D.new()
	effect.preset = preset_of(emitter, keys.merged({"color_space": "srgb"}) if flat else keys)
	if flat:
		effect.position = Vector2(160, 160)
	return add(effect)


func frames(count: int) -> void:
	for i in count:
		await process_frame


func expect(actual: Variant, wanted: Variant, tolerance := 0.0) -> void:
	var is_right: bool = actual == wanted
	if tolerance > 0:
		is_right = (absf(actual - wanted) if actual is float else actual.distance_to(wanted)) <= tolerance
	if not is_right:
		push_error("line %d: %s is not %s" % [get_stack()[1].line, actual, wanted])


# The colour some metres from the middle, of which there are four to the side.
func color_at(x := 0.0, y := 0.0, viewport: Viewport = root) -> Vector3:
	await frames(2)
	await RenderingServer.frame_post_draw
	var color := viewport.get_texture().get_image().get_pixel(160 + int(80 * x), 160 - int(80 * y))
	return Vector3(color.r, color.g, color.b)


func shows(wanted: Color, x := 0.0, y := 0.0, viewport: Viewport = root) -> void:
	var line: int = get_stack()[1].line
	var seen := await color_at(x, y, viewport)
	if seen.distance_to(Vector3(wanted.r, wanted.g, wanted.b)) > 0.03:
		push_error("line %d: %s is not %s" % [line, seen, wanted])


# A share of white, blended in the renderer's space.
func grey(share: float) -> Color:
	var color := Color(share, share, share)
	return color if RenderingServer.get_current_rendering_method() == "gl_compatibility" else color.linear_to_srgb()


func add_quad(color: Color, z: float) -> MeshInstance3D:
	var quad: MeshInstance3D = add(MeshInstance3D.new())
	quad.mesh = QuadMesh.new()
	quad.position.z = z
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA if color.a < 1 else BaseMaterial3D.TRANSPARENCY_DISABLED
	quad.material_override = material
	return quad


func test_it_follows_its_transform() -> void:
	var effect := effect_of({"space": "local", "position": [1, 0, 0], "size": 0.5})
	await shows(Color.WHITE, 1)
	effect.rotation_degrees.z = 90
	effect.position.x = -1
	await shows(Color.WHITE, -1, 1)
	effect.transform = Transform3D.IDENTITY.scaled(Vector3(-1.5, 1.5, 1.5))
	await shows(Color.WHITE, -1.8)
	await shows(Color.BLACK, -1.05)


func test_scaling_moves_particles_in_the_world_about_the_node() -> void:
	var effect := effect_of({"position": [0, 0.5, 0], "size": 0.2})
	effect.position.x = 1
	await shows(Color.WHITE, 1, 0.5)
	effect.scale *= 2
	await shows(Color.WHITE, 1.15, 1.15)


func test_visibility_layers_and_modulate() -> void:
	var effect := effect_of({})
	effect.modulate.a = 0.5
	await shows(grey(0.5))
	effect.modulate = Color.RED
	scene.hide()
	await shows(Color.BLACK)
	scene.show()
	camera.cull_mask = 2
	await shows(Color.BLACK)
	effect.layers = 2
	await shows(Color.RED)
	scene.remove_child(effect)
	await shows(Color.BLACK)
	add(effect)
	await shows(Color.RED)


func test_it_sorts_among_transparent_things_and_hides_behind_solid_ones() -> void:
	effect_of({"color": "#ff0000"})
	var glass := add_quad(Color(0, 0, 1, 0.99), -1)
	await shows(Color.RED)
	glass.position.z = 1
	expect((await color_at()).z, 1.0, 0.03)
	add_quad(Color.GREEN, 2)
	await shows(Color.GREEN)


func test_it_is_culled_by_its_particles_and_seen_by_any_camera() -> void:
	var effect := effect_of({"position": [500, 0, 0]})
	await shows(Color.BLACK)
	expect(root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_OBJECTS_IN_FRAME), 0)
	expect(effect.get_aabb().get_center(), Vector3(500, 0, 0), 0.1)
	var other: SubViewport = add(SubViewport.new())
	other.size = Vector2i(320, 320)
	other.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add(Camera3D.new(), other).look_at_from_position(Vector3(503, 0, 0), Vector3(500, 0, 0))
	await shows(Color.WHITE, 0, 0, other)


func test_soft_particles_flares_and_refraction_use_the_scene() -> void:
	var wall := add_quad(Color.BLACK, -0.5)
	var effect := effect_of({"material": {"soft": 2}})
	await shows(grey(0.25))
	effect.preset = preset_of({"size": 3, "material": {"occlusion": 0.1}})
	await shows(Color.WHITE, 1)
	wall.position.z = 1
	await shows(Color.BLACK, 1)
	var slope := Image.create_empty(2, 2, false, Image.FORMAT_RGB8)
	slope.fill(Color8(192, 192, 220))
	slope.save_png("res://slope.png")
	wall.free()
	add_quad(Color.GREEN, -1).position += Vector3(1, 1, 0)
	effect.preset = preset_of({"material": {"layers": [{"type": "refraction", "path": "slope.png", "amount": 2}]}})
	await shows(Color.GREEN)


func test_multiplying_and_nearest_filtering() -> void:
	add_quad(Color.YELLOW, -1)
	var effect := effect_of({"color": "#00ffff", "render": {"blend": "multiply"}})
	await shows(Color.GREEN)
	var halves := Image.create_from_data(2, 1, false, Image.FORMAT_RGB8, [255, 0, 0, 0, 0, 255])
	halves.save_png("res://halves.png")
	effect.preset = preset_of({"texture": {"path": "halves.png", "filter": "nearest"}, "material": {"mask": "builtin:square"}})
	await shows(Color.RED, -0.05)


func test_lit_materials_take_the_scenes_lights_and_particles_give_their_own() -> void:
	var effect := effect_of({"material": {"lighting": {}}}, {"world": {"lights": [{"type": "ambient", "color": "#00ff00"}]}})
	await shows(Color.GREEN)
	var sun: DirectionalLight3D = add(DirectionalLight3D.new())
	sun.rotation_degrees.y = 60
	await shows(grey(0.5))
	sun.free()
	add_quad(Color.WHITE, -1).material_override = null
	effect.preset = preset_of({"color": "#ff0000", "render": {"draw": "none"}, "light": {"radius": 3, "intensity": 2}})
	var lit := await color_at()
	expect(lit.x > 0.5 and lit.y < 0.1, true)


func test_pause_and_time_scales() -> void:
	var effect := effect_of({})
	var passed := func() -> float:
		await process_frame
		await process_frame
		var before: float = effect.get_time()
		await frames(6)
		return effect.get_time() - before
	expect(await passed.call(), 6 * FRAME, 1e-6)
	effect.speed_scale = 3
	Engine.time_scale = 0.5
	expect(await passed.call(), 9 * FRAME, 1e-6)
	Engine.time_scale = 1
	paused = true
	expect(await passed.call(), 0.0)
	effect.process_mode = Node.PROCESS_MODE_ALWAYS
	expect(await passed.call(), 18 * FRAME, 1e-6)
	paused = false


func test_parameters_are_properties_that_an_animation_keys() -> void:
	var effect := effect_of({"scale_by": {"color": "tint"}}, {"parameters": {"tint": "#ff0000"}})
	expect(effect.get("parameters/tint"), Color.RED)
	effect.name = "Effect"
	var animation := Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "Effect:parameters/tint")
	animation.track_insert_key(0, 0, Color.BLUE)
	var library := AnimationLibrary.new()
	library.add_animation("cool", animation)
	var player: AnimationPlayer = add(AnimationPlayer.new())
	player.add_animation_library("", library)
	player.play("cool")
	await shows(Color.BLUE)
	var saved := PackedScene.new()
	saved.pack(effect)
	effect.free()
	add(saved.instantiate()).play()
	player.free()
	await shows(Color.BLUE)


func test_playing_stopping_and_freeing() -> void:
	var stream := preset_of({"emission": {"rate": 60}, "life": 0.1}, {"duration": 0.2})
	var effect := MoteEffect3D.new()
	effect.autoplay = false
	effect.preset = stream
	add(effect)
	var ends := []
	effect.finished.connect(func() -> void: ends.append(effect.get_time()))
	await frames(5)
	expect(effect.get_particle_count(), 0)
	effect.play()
	await frames(30)
	effect.stop()
	await frames(30)
	expect(ends.size(), 1)
	expect(ends[0], 0.6, 2 * FRAME)
	var once := MoteEffect3D.play_at(stream, scene, Vector3(1, 0, 0))
	await shows(Color.WHITE, 1)
	await shows(Color.BLACK)
	await frames(25)
	expect(is_instance_valid(once), false)


func test_particles_hit_the_physics_world_and_say_so() -> void:
	var floor_3d: CollisionShape3D = add(CollisionShape3D.new(), add(StaticBody3D.new()))
	floor_3d.shape = WorldBoundaryShape3D.new()
	floor_3d.position.y = -1
	var floor_2d: CollisionShape2D = add(CollisionShape2D.new(), add(StaticBody2D.new()))
	floor_2d.shape = WorldBoundaryShape2D.new()
	floor_2d.position.y = 260
	await frames(3)
	var hits := []
	for flat: bool in [false, true]:
		for mask: int in [0, 1, 2]:
			var effect := effect_of({"gravity": 1, "collision": {"bounce": 0, "radius": 0.25}, "events": [{"on": "collision"}]}, {}, flat)
			effect.collision_mask = mask
			effect.particle_event.connect(hits.append)
	await frames(60)
	expect(hits.size(), 2)
	for hit: Dictionary in hits:
		expect(hit.kind, "collision")
		expect(hit.time, sqrt(2 * 0.75 / 9.81), 0.002)
	expect(hits[0].normal, Vector3.UP, 0.001)
	expect(hits[1].normal, Vector2.UP, 0.001)
	expect(hits[1].position.x, 160.0, 0.1)
	await shows(Color.WHITE, 0, -0.75)


func test_in_2d_it_keeps_its_place_and_its_modulate() -> void:
	var effect := effect_of({"color": "#ffff00", "space": "local", "position": [0, 0.8, 0]}, {}, true)
	var cover: ColorRect = add(ColorRect.new())
	cover.size = Vector2(320, 320)
	cover.color = Color.BLUE
	await shows(Color.BLUE, 0, 1)
	effect.z_index = 1
	await shows(Color.YELLOW, 0, 1)
	effect.rotation_degrees = 90
	effect.modulate = Color(1, 0, 0, 0.5)
	await shows(Color(0.5, 0, 0.5), 1)
	effect.modulate = Color.WHITE
	effect.self_modulate = Color.GREEN
	await shows(Color.GREEN, 1)
	effect.visibility_layer = 2
	root.canvas_cull_mask = 1
	await shows(Color.BLUE, 1)
	root.canvas_cull_mask = 3
	effect.self_modulate = Color.WHITE
	effect.reparent(add(CanvasLayer.new()))
	effect.get_parent().offset.y = 80
	await shows(Color.YELLOW, 1, -1)


func test_in_2d_lights_go_both_ways() -> void:
	var effect := effect_of({"material": {"lighting": {}}}, {}, true)
	add(CanvasModulate.new()).color = Color(0, 0.5, 0)
	await shows(Color(0, 0.5, 0))
	add(ColorRect.new()).size = Vector2(320, 320)
	effect.preset = preset_of({"color": "#ff0000", "render": {"draw": "none"}, "light": {"radius": 2}})
	await shows(Color(0.25, 0.5, 0), 1.25)


func test_a_saved_preset_or_texture_reloads_within_a_second() -> void:
	var image := Image.create_empty(2, 2, false, Image.FORMAT_RGB8)
	image.fill(Color.YELLOW)
	image.save_png("res://changing.png")
	var effect := effect_of({"texture": {"path": "changing.png"}})
	await shows(Color.YELLOW)
	save(effect.preset.source, {"texture": {"path": "changing.png"}, "color": "#00ffff"})
	OS.delay_msec(1000)
	await shows(Color.GREEN)
	image.fill(Color.BLUE)
	image.save_png("res://changing.png")
	OS.delay_msec(1000)
	await shows(Color.BLUE)


func test_a_preset_that_is_not_playing_reloads_too() -> void:
	effect_of({"position": [9, 0, 0]})
	var waiting := preset_of({})
	await frames(2)
	save(waiting.source, {"color": "#00ff00"})
	OS.delay_msec(300)
	await frames(2)
	MoteEffect3D.play_at(waiting, scene, Vector3.ZERO)
	await shows(Color.GREEN)


func test_a_bad_preset_is_an_error_and_plays_once_it_is_mended() -> void:
	var effect := effect_of({"life": "bad on purpose"})
	expect("/emitters/0/life" in effect._get_configuration_warnings()[0], true)
	effect.play()
	effect.seek(1)
	await shows(Color.BLACK)
	save(effect.preset.source, {})
	OS.delay_msec(300)
	await shows(Color.WHITE)
	save(effect.preset.source, {"life": "bad on purpose"})
	OS.delay_msec(300)
	await shows(Color.WHITE)
	FileAccess.open("res://damaged.motepack", FileAccess.WRITE).store_string("MOTEPACK, cut short")
	effect.preset = load("res://damaged.motepack")
	await shows(Color.BLACK)
	FileAccess.open("res://plain.json", FileAccess.WRITE).store_string("[1]")
	expect(load("res://plain.json") is JSON, true)


func test_a_sprite_of_the_other_colour_space_keeps_its_look() -> void:
	var is_srgb := RenderingServer.get_current_rendering_method() != "gl_compatibility"
	var behind := Color(0.2, 0.4, 0.6)
	add_quad(behind, -1)
	effect_of({"color": [1, 0, 0, 0.5]}, {"color_space": "srgb" if is_srgb else "linear"})
	await shows(behind.lerp(Color.RED, 0.5) if is_srgb else behind.srgb_to_linear().lerp(Color.RED, 0.5).linear_to_srgb())


func test_a_variant_and_a_grade() -> void:
	var effect := effect_of({"color": "#ff0000"}, {"variants": {"ice": {"/grade/hue": 240}}})
	expect(effect.preset.variants, PackedStringArray(["ice"]))
	await shows(Color.RED)
	effect.variant = "ice"
	await shows(Color.BLUE)
	effect.set_grade(-120)
	await shows(Color.GREEN)
	effect.play()
	await shows(Color.GREEN)


func test_a_nested_effect_is_found_beside_its_parent() -> void:
	save("res://made_child.mote.json", {"color": "#00ff00"})
	effect_of({"color": "#ff0000"}, {"effects": [{"path": "made_child.mote.json", "position": [1.5, 0, 0]}]})
	await shows(Color.RED)
	await shows(Color.GREEN, 1.5)
