@tool
extends RefCounted
# One draw of one node, in the rendering server.

const Look := preload("look.gd")

var look: Look
var material: ShaderMaterial
var page: ImageTexture
var rid: RID  # An instance in 3D, and a canvas item in 2D.
var multimesh := MultiMesh.new()


func _init(its_look: Look, slot: int, is_flat: bool) -> void:
	look = its_look
	material = look.make_material()
	material.set_shader_parameter(&"mote_slot", slot)
	multimesh.transform_format = MultiMesh.TRANSFORM_2D if is_flat else MultiMesh.TRANSFORM_3D
	# Otherwise Godot would work bounds out from transforms that are never used.
	multimesh.custom_aabb = AABB(-Vector3.ONE / 2, Vector3.ONE)
	rid = RenderingServer.canvas_item_create() if is_flat else RenderingServer.instance_create()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(rid)


func resize(indices: int, repeats: int, its_page: ImageTexture) -> void:
	multimesh.mesh = look.mesh_for(indices)
	if multimesh.instance_count != repeats:
		multimesh.instance_count = repeats
	if page != its_page:
		page = its_page
		material.set_shader_parameter(&"mote_data", page)
