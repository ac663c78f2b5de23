# Plays the particle nodes that jobs.json names, each alone in viewports of its own, and saves their frames.
extends SceneTree


func _initialize() -> void:
	await process_frame
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json"))
	for job: Dictionary in plan.jobs:
		var views: Array[SubViewport] = []
		for copy in int(job.copies):
			views.append(view_of(plan.scene, job))
		var frames := FileAccess.open("res://%d.rgb" % job.index, FileAccess.WRITE)
		for frame in int(job.first + job.count * job.stride):
			await RenderingServer.frame_post_draw
			if frame >= job.first and (frame - int(job.first)) % int(job.stride) == 0:
				for view in views:
					var image := view.get_texture().get_image()
					image.convert(Image.FORMAT_RGB8)
					frames.store_buffer(image.get_data())
		frames.close()
		for view in views:
			view.free()
	quit()


func view_of(path: String, job: Dictionary) -> SubViewport:
	var view := SubViewport.new()
	view.size = Vector2i(job.side, job.side)
	view.own_world_3d = true
	view.disable_3d = job.flat
	view.sdf_scale = Viewport.SDF_SCALE_100_PERCENT
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var scene: Node = load(path).instantiate()
	var shown: Array[Node] = []
	for name: String in job.nodes:
		shown.append(scene.get_node(name))
	isolate(scene, shown)
	view.add_child(scene)
	root.add_child(view)
	shown[0].emitting = true
	var center := Vector3(job.center[0], job.center[1], job.center[2])
	if job.flat:
		var zoom: float = job.side / (job.extent * 100)
		view.canvas_transform = Transform2D(0, Vector2(zoom, zoom), 0, Vector2.ONE * job.side / 2 - Vector2(center.x, -center.y) * 100 * zoom)
		return view
	var camera := Camera3D.new()
	camera.rotation_degrees = Vector3(-16, 25, 0)
	camera.position = center + camera.basis.z * 1.5 * job.extent
	camera.fov = rad_to_deg(2 * atan(1 / 3.0))
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	view.add_child(camera)
	return view


func isolate(node: Node, shown: Array[Node]) -> void:
	for child in node.get_children():
		isolate(child, shown)
	if node in shown:
		if "visibility_rect" in node:
			node.visibility_rect = Rect2(-1e4, -1e4, 2e4, 2e4)
	elif node is AnimationPlayer or node is Camera2D or node is Camera3D or node is CanvasLayer or node is Light2D:
		node.free()
	elif node is WorldEnvironment:
		node.environment = null
	elif node is Light3D:
		node.light_energy = 0
	elif node is GeometryInstance3D or node is Decal:
		node.layers = 0
	elif node is CanvasItem and not node is LightOccluder2D:
		node.self_modulate.a = 0
	if is_instance_valid(node):
		if "emitting" in node and not node in shown:
			node.emitting = false
		if node is RigidBody3D:
			node.freeze = true
