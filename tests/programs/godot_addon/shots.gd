# Draws each job of jobs.json as `mote render` would frame it, and prints its hash.
extends SceneTree


func _initialize() -> void:
	await process_frame
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		await shoot(job)
	quit()


func shoot(job: Dictionary) -> void:
	var preset: MotePreset = load(job.preset)
	var center := Vector3(job.center[0], job.center[1], job.center[2])
	var effect: Node = MoteEffect2D.new() if job.flat else MoteEffect3D.new()
	effect.preset = preset
	effect.random_seed = false
	effect.seed = int(job.seed)
	effect.speed_scale = 0
	root.add_child(effect)
	RenderingServer.set_default_clear_color(Color(job.background))
	if job.flat:
		var camera := Camera2D.new()
		camera.position = Vector2(center.x, -center.y) * preset.pixels_per_meter
		camera.zoom = Vector2.ONE * root.size.y / (job.extent * preset.pixels_per_meter)
		effect.add_child(camera)
	else:
		var camera := Camera3D.new()
		camera.rotation_degrees = Vector3(-16, 25, 0)
		camera.position = center + camera.basis.z * 1.5 * job.extent
		camera.fov = rad_to_deg(2 * atan(1 / 3.0))
		camera.environment = preset.make_environment() if job.environment else null
		effect.add_child(camera)
	effect.seek(job.time)
	await process_frame
	await process_frame
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(job.picture)
	print("HASH ", job.picture, " ", effect.get_state_hash())
	effect.free()
