@tool
extends RefCounted
# One of mote.h's draw descriptions, as Godot's shader, textures and meshes.

const LANGUAGE_CANVAS := 3
const READS_COLOR := 8
const OPAQUE := 16
const LIT := 64

# Weak references to what presets share, by Mote's numbers for it.
static var _shared: Dictionary[Array, WeakRef] = {}

var reads_screen: bool
var casts_shadow: bool
var is_lit: bool

var _shader: Shader
var _values: Dictionary[StringName, Variant] = {}
var _is_flat: bool
var _index_number: int
var _indices: PackedInt32Array
var _meshes: Dictionary[int, ArrayMesh] = {}


func _init(description: Dictionary, language: int) -> void:
	var flags: int = description.flags
	reads_screen = flags & READS_COLOR != 0
	casts_shadow = flags & OPAQUE != 0 and description.is_mesh
	is_lit = flags & LIT != 0
	_is_flat = language == LANGUAGE_CANVAS
	_shader = _share(["shader", description.shader], _make_shader.bind(description.code))
	_index_number = description.indices
	var index_bytes: PackedByteArray = MoteNative.resource(_index_number).bytes
	_indices = index_bytes.to_int32_array()
	for uniform: Array in description.uniforms:
		var v: Vector4 = uniform[2]
		_values[StringName(uniform[0])] = [v.x, Vector2(v.x, v.y), Vector3(v.x, v.y, v.z), v][uniform[1] - 1]
	for sampler: Array in description.samplers:
		_values[StringName(sampler[0])] = _share(["texture", sampler[1]], _make_texture.bind(sampler[1]))


func make_material() -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = _shader
	for key: StringName in _values:
		material.set_shader_parameter(key, _values[key])
	return material


func mesh_for(index_count: int) -> ArrayMesh:
	var count := mini(index_count, _indices.size())
	if not _meshes.has(count):
		_meshes[count] = _share(["mesh", _index_number, count, _is_flat], _make_mesh.bind(count))
	return _meshes[count]


static func _share(key: Array, make: Callable) -> Resource:
	var found: Resource = _shared[key].get_ref() if _shared.has(key) else null
	if not found:
		found = make.call()
		_shared[key] = weakref(found)
	return found


static func _make_shader(code: String) -> Shader:
	var shader := Shader.new()
	shader.code = code
	return shader


static func _make_texture(number: int) -> ImageTexture:
	var content: Dictionary = MoteNative.resource(number)
	var format := Image.FORMAT_RGBAF if content.is_data else Image.FORMAT_RGBA8
	var image := Image.create_from_data(content.width, content.height, false, format, content.bytes)
	if content.mipmaps:
		image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


# Shaders find each vertex by its number, so only the indices mean anything.
func _make_mesh(count: int) -> ArrayMesh:
	var places: Variant = PackedVector3Array()
	if _is_flat:
		places = PackedVector2Array()
	places.resize(count)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = places
	arrays[Mesh.ARRAY_INDEX] = _indices.slice(0, count)
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
