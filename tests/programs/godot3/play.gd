# Plays effect.tscn, and saves a picture after each number of frames in FRAMES. The view is 8 m high, around the origin.
extends SceneTree

var frame = -1
var textures = []


func start():
	# The runner has no importer, so each PNG is put in the cache under its path, as the editor's import would.
	var folder = Directory.new()
	folder.open("res://")
	folder.list_dir_begin()
	var name = folder.get_next()
	while name != "":
		var image = Image.new()
		if name.ends_with(".png") and image.load("res://" + name) == OK:
			textures.append(ImageTexture.new())
			textures[-1].create_from_image(image, Texture.FLAG_FILTER)
			textures[-1].take_over_path("res://" + name)
		name = folder.get_next()

	var effect = load("res://effect.tscn").instance()
	for node in effect.get_children():
		if not node is AnimationPlayer:
			print("EMITTER ", JSON.print(node.editor_description))
	if effect is Node2D:
		effect.position = Vector2(200, 200)
	else:
		var camera = Camera.new()
		camera.set_orthogonal(8, 1, 99)
		camera.translation.z = 50
		root.add_child(camera)
	root.add_child(effect)


func _idle(_seconds):
	# Until its first frame is over, Godot takes a frame to last a whole second.
	if frame == 0:
		start()
	if str(frame) in OS.get_environment("FRAMES").split(","):
		var image = root.get_texture().get_data()
		image.flip_y()
		image.save_png("res://shot%d.png" % frame)
	frame += 1
	if frame > int(OS.get_environment("FRAMES").split(",")[-1]):
		quit()
