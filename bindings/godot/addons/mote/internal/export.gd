@tool
extends EditorExportPlugin
# Puts a pack in each preset's place, since a game gets none of the files that a preset names.


func join(plugin: EditorPlugin) -> void:
	plugin.add_export_plugin(self)
	plugin.tree_exiting.connect(plugin.remove_export_plugin.bind(self))


func _get_name() -> String:
	return "Mote"


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if not path.to_lower().ends_with(".mote.json"):
		return
	var packed: Variant = MoteNative.pack(ProjectSettings.globalize_path(path))
	if packed is PackedByteArray:
		add_file(path, packed, false)
	else:
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Mote", "%s: %s" % [path, packed])
	skip()
