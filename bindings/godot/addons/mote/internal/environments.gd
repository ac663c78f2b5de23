@tool
extends RefCounted
# Godot's glow and tone mapping, set as near to a preset's as they go.

const TABLE_SIDE := 48
const KNEE := 0.75
const WHITE := 1000.0

static var _filmic_table: ImageTexture3D


static func matching(facts: Dictionary, environment: Environment) -> Environment:
	var intensity: float = facts.get("bloom_intensity", 0.0)
	var threshold: float = facts.get("bloom_threshold", 1.0)
	environment.glow_enabled = intensity > 0
	environment.glow_blend_mode = Environment.GLOW_BLEND_MODE_ADDITIVE
	environment.glow_normalized = true
	environment.glow_intensity = intensity
	environment.glow_bloom = 0
	# Mote keeps the light above the threshold. Godot keeps a share that rises smoothly.
	environment.glow_hdr_threshold = threshold * 0.75
	environment.glow_hdr_scale = threshold * 2.5
	# It reaches about the same share of any window.
	var height: int = ProjectSettings.get_setting("display/window/size/viewport_height")
	var levels := maxi(roundi(log(height) / log(2)) - 4, 1)
	for level in RenderingServer.MAX_GLOW_LEVELS:
		environment.set_glow_level(level, 1.0 if level < levels else 0.0)

	# Compatibility has no light above 1 to map.
	var filmic: bool = facts.get("filmic", false) and RenderingServer.get_current_rendering_method() != "gl_compatibility"
	environment.tonemap_mode = Environment.TONE_MAPPER_REINHARDT if filmic else Environment.TONE_MAPPER_LINEAR
	environment.tonemap_white = WHITE if filmic else 1.0
	environment.adjustment_enabled = filmic
	environment.adjustment_color_correction = _table() if filmic else null
	return environment


# Reinhard's curve only brings all light within reach of a table, which undoes it and applies Mote's.
static func _table() -> ImageTexture3D:
	if _filmic_table:
		return _filmic_table
	var lights := PackedFloat32Array()
	for index in TABLE_SIDE:
		var mapped := (Color.WHITE * (index + 0.5) / TABLE_SIDE).srgb_to_linear().r if index > 0 else 0.0
		lights.append(mapped / (1 - mapped))
	var slices: Array[Image] = []
	for blue in lights:
		var slice := Image.create_empty(TABLE_SIDE, TABLE_SIDE, false, Image.FORMAT_RGBAH)
		for y in TABLE_SIDE:
			for x in TABLE_SIDE:
				slice.set_pixel(x, y, _filmic(Color(lights[x], lights[y], blue)).linear_to_srgb())
		slices.append(slice)
	_filmic_table = ImageTexture3D.new()
	_filmic_table.create(Image.FORMAT_RGBAH, TABLE_SIDE, TABLE_SIDE, TABLE_SIDE, false, slices)
	return _filmic_table


# As in shaders/picture/finish.frag.
static func _filmic(light: Color) -> Color:
	var peak := maxf(light.r, maxf(light.g, light.b))
	if peak <= KNEE:
		return light
	var bent := 1 - (1 - KNEE) ** 2 / (peak + 1 - 2 * KNEE)
	return Color(Color(bent, bent, bent).lerp(light * (bent / peak), 1 / (0.3 * (peak - bent) + 1)), 1)
