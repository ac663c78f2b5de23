# Times a frame of many effects in Godot 4: godot --headless --fixed-fps 60 -s godot_frame.gd -- KIND NODES EACH
# KIND is "mote" or "cpu", for CPUParticles3D. It prints the median frame less an empty one, in ns a particle.
extends SceneTree


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var nodes := int(arguments[1])
	var each := int(arguments[2])
	OS.low_processor_usage_mode_sleep_usec = 0
	var empty := await median_frame(61)
	root.add_child(Camera3D.new())
	var preset := fountain(each)
	for i in nodes:
		var node: Node3D = cpu_particles(each) if arguments[0] == "cpu" else MoteEffect3D.new()
		node.set(&"preset", preset)
		node.position.x = i
		root.add_child(node)
	await median_frame(180)
	print(JSON.stringify({"ns": (await median_frame(121) - empty) * 1000.0 / (nodes * each)}))
	quit()


func median_frame(frames: int) -> int:
	var times: Array[int] = []
	for i in frames:
		var start := Time.get_ticks_usec()
		await process_frame
		times.append(Time.get_ticks_usec() - start)
	times.sort()
	return times[frames >> 1]


func fountain(alive: int) -> MotePreset:
	var text: String = FileAccess.get_file_as_string("res://fountain.mote.json")
	var whole: Dictionary = JSON.parse_string(text)
	whole.emitters[0].emission.rate = alive / 2.0
	FileAccess.open("res://scaled.mote.json", FileAccess.WRITE).store_string(JSON.stringify(whole))
	return load("res://scaled.mote.json")


func cpu_particles(alive: int) -> CPUParticles3D:
	var node := CPUParticles3D.new()
	node.amount = alive
	node.lifetime = 2
	node.direction = Vector3.UP
	node.initial_velocity_min = 4
	node.initial_velocity_max = 6
	node.color_ramp = Gradient.new()
	node.scale_amount_curve = Curve.new()
	node.scale_amount_curve.add_point(Vector2(0, 1))
	node.scale_amount_curve.add_point(Vector2(1, 0.6))
	return node
