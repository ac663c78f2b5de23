@tool
class_name MotePresetLoader
extends ResourceFormatLoader
## Lets [method @GDScript.load] read Mote's files. Godot makes one by itself.


func _init() -> void:
	# Godot puts scripts' loaders last, where its own would take every .json first.
	ResourceLoader.add_resource_format_loader(self, true)


func _get_recognized_extensions() -> PackedStringArray:
	return ["json", "motepack"]


func _recognize_path(path: String, _type: StringName) -> bool:
	return path.to_lower().ends_with(".mote.json") or path.to_lower().ends_with(".motepack")


func _handles_type(type: StringName) -> bool:
	return type in [&"Resource", &"MotePreset"]


func _get_resource_type(path: String) -> String:
	return "Resource" if _recognize_path(path, &"") else ""


func _get_resource_script_class(path: String) -> String:
	return "MotePreset" if _recognize_path(path, &"") else ""


# A preset with an error still loads, so that its scene opens and it plays once it is mended.
func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	var preset := MotePreset.new()
	preset.source = path
	return preset
