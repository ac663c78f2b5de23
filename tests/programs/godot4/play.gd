# Plays effect.tscn, and saves a picture after each number of frames in FRAMES. The view is 8 m high, around the origin.
extends SceneTree

var frame := -1
var textures: Array[ImageTexture] = []


func start() -> void:
	# Only the editor imports, so each PNG is put in the cache under its path, as an import would.
	for name in DirAccess.get_files_at("res://"):
		if name.ends_with(".png"):
			textures.append(ImageTexture.create_from_image(Image.load_from_file("res://" + name)))
			textures[-1].take_over_path("res://" + name)

	var effect: Node = load("res://effect.tscn").instantiate()
	for node in effect.get_children():
		if not node is AnimationPlayer:
			print("EMITTER ", JSON.stringify(node.editor_description))
			node.use_fixed_seed = true
			node.seed = 1
	if effect is Node2D:
		effect.position = Vector2(200, 200)
	else:
		var camera := Camera3D.new()
		camera.set_orthogonal(8, 1, 99)
		camera.position.z = 50
		root.add_child(camera)
	root.add_child(effect)


func _process(_seconds: float) -> bool:
	var wanted := OS.get_environment("FRAMES").split(",")
	if frame == 0:
		start()
	if str(frame) in wanted:
		root.get_texture().get_image().save_png("res://shot%d.png" % frame)
	frame += 1
	return frame > int(wanted[-1])
