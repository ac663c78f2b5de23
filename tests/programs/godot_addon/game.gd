# An exported game: it prints the hash of effect.tscn's effect at 0.5 s, and the colour in the middle.
extends Node3D


func _ready() -> void:
	var effect: MoteEffect3D = load("res://effect.tscn").instantiate()
	add_child(effect)
	effect.seek(0.5)
	await get_tree().process_frame
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	print("SHOWN ", effect.get_state_hash(), " ", get_viewport().get_texture().get_image().get_pixel(160, 160).to_html(false))
	get_tree().quit()
