# As average4.gd, for Godot 3.
extends SceneTree

var textures = []


func _initialize():
	yield(self, "idle_frame")
	yield(self, "idle_frame")
	var file = File.new()
	file.open("res://jobs.json", File.READ)
	var plan = JSON.parse(file.get_as_text()).result
	# The runner has no importer, so each image is put in the cache under its path, as the editor's import would.
	for path in plan.images:
		var image = Image.new()
		image.load(path)
		image.fix_alpha_edges()
		textures.append(ImageTexture.new())
		textures[-1].create_from_image(image, Texture.FLAG_FILTER | (0 if plan.jobs[0].flat else Texture.FLAG_MIPMAPS))
		textures[-1].take_over_path(path)
	for job in plan.jobs:
		var views = []
		for _copy in range(job.copies):
			views.append(view_of(plan.scene, job))
		file.open("res://%d.rgb" % job.index, File.WRITE)
		for frame in range(job.first + job.count * job.stride):
			yield(VisualServer, "frame_post_draw")
			if frame >= job.first and (frame - int(job.first)) % int(job.stride) == 0:
				for view in views:
					var image = view.get_texture().get_data()
					image.flip_y()
					image.convert(Image.FORMAT_RGB8)
					file.store_buffer(image.get_data())
		file.close()
		for view in views:
			view.free()
	quit()


func view_of(path, job):
	var view = Viewport.new()
	view.size = Vector2(job.side, job.side)
	view.own_world = true
	view.usage = Viewport.USAGE_2D if job.flat else Viewport.USAGE_3D
	view.render_target_update_mode = Viewport.UPDATE_ALWAYS
	var scene = load(path).instance()
	var shown = scene.get_node(job.nodes[0])
	isolate(scene, shown)
	view.add_child(scene)
	root.add_child(view)
	shown.emitting = true
	var center = Vector3(job.center[0], job.center[1], job.center[2])
	if job.flat:
		var zoom = job.side / (job.extent * 100)
		view.canvas_transform = Transform2D(Vector2(zoom, 0), Vector2(0, zoom), Vector2.ONE * job.side / 2 - Vector2(center.x, -center.y) * 100 * zoom)
		return view
	var camera = Camera.new()
	camera.rotation_degrees = Vector3(-16, 25, 0)
	camera.translation = center + camera.transform.basis.z * 1.5 * job.extent
	camera.fov = rad2deg(2 * atan(1 / 3.0))
	camera.environment = Environment.new()
	camera.environment.ambient_light_color = Color.white
	view.add_child(camera)
	return view


func isolate(node, shown):
	for child in node.get_children():
		isolate(child, shown)
	if node == shown:
		return
	if node is AnimationPlayer or node is Camera2D or node is Light2D or node is VisibilityEnabler:
		node.free()
	elif node is GeometryInstance:
		node.layers = 0
	elif node is CanvasItem:
		node.self_modulate.a = 0
	elif node is RigidBody:
		node.mode = RigidBody.MODE_STATIC
