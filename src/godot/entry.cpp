// Registers MoteNative, and a plugin that needs no enabling, so that no game is exported without its packs.
#include <memory>
#include <mutex>

#include "godot/host.h"

namespace mote::godot {
namespace {

constexpr const char* native_class = "MoteNative";
constexpr const char* plugin_class = "MoteEditorPlugin";

GDExtensionClassLibraryPtr library = nullptr;
std::unique_ptr<Host> the_host;
std::recursive_mutex host_mutex;  ///< Godot loads resources on any thread.

void run_method(void* data, GDExtensionClassInstancePtr /*instance*/, const GDExtensionConstVariantPtr* arguments,
                GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
    const Method& method = *static_cast<const Method*>(data);
    const Arguments in(reinterpret_cast<const Variant* const*>(arguments), static_cast<std::size_t>(count));
    if (in.size() < method.argument_count) {
        *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, static_cast<std::int32_t>(method.argument_count)};
        return;
    }
    try {
        const std::lock_guard lock(host_mutex);
        if (the_host) *static_cast<Variant*>(result) = method.run(*the_host, in);
    } catch (const std::exception& failure) {
        engine_function<GDExtensionInterfacePrintError>("print_error")((std::string("Mote: ") + failure.what()).c_str(),
                                                                       method.name, native_class, 0, 1);
    }
}

void register_class(const char* name, const char* parent, const GDExtensionClassCreationInfo4& info) {
    const Name own(name);
    const Name base(parent);
    engine_function<GDExtensionInterfaceClassdbRegisterExtensionClass4>("classdb_register_extension_class4")(
        library, &own, &base, &info);
}

void register_native() {
    GDExtensionClassCreationInfo4 info{};
    info.is_abstract = info.is_exposed = 1;
    info.free_instance_func = [](void*, GDExtensionClassInstancePtr) {};
    register_class(native_class, "Object", info);
    const Name owner(native_class);
    void* nothing = nullptr;  // An empty String or StringName.
    constexpr std::uint32_t nil_is_variant = 1 << 17;
    GDExtensionPropertyInfo any{GDEXTENSION_VARIANT_TYPE_NIL, &nothing, &nothing, 0, &nothing, nil_is_variant};
    for (const std::span<const Method> methods : {preset_methods(), player_methods(), stage_methods()}) {
        for (const Method& method : methods) {
            Name name(method.name);
            GDExtensionClassMethodInfo described{};
            described.name = &name;
            described.method_userdata = const_cast<Method*>(&method);
            described.call_func = run_method;
            described.method_flags =
                GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG | GDEXTENSION_METHOD_FLAG_STATIC;
            described.has_return_value = 1;
            described.return_value_info = &any;
            engine_function<GDExtensionInterfaceClassdbRegisterExtensionClassMethod>(
                "classdb_register_extension_class_method")(library, &owner, &described);
        }
    }
}

/// It only hands itself to a script, once it is in the editor's tree.
void register_plugin() {
    GDExtensionClassCreationInfo4 info{};
    info.is_exposed = 1;
    info.create_instance_func = [](void*, GDExtensionBool notify) {
        const Name parent("EditorPlugin");
        const Name own(plugin_class);
        GDExtensionObjectPtr object =
            engine_function<GDExtensionInterfaceClassdbConstructObject2>("classdb_construct_object2")(&parent);
        engine_function<GDExtensionInterfaceObjectSetInstance>("object_set_instance")(object, &own, object);
        if (notify != 0) Variant::object(object).call(Name("notification"), {0});
        return object;
    };
    info.free_instance_func = [](void*, GDExtensionClassInstancePtr) {};
    info.notification_func = [](GDExtensionClassInstancePtr object, std::int32_t what, GDExtensionBool) {
        constexpr std::int32_t ready = 13;
        if (what != ready) return;
        const Name loader("ResourceLoader");
        const Variant script =
            Variant::object(engine_function<GDExtensionInterfaceGlobalGetSingleton>("global_get_singleton")(&loader))
                .call(Name("load"), {"res://addons/mote/internal/export.gd"});
        if (!script.is_nil()) script.call(Name("new")).call(Name("join"), {Variant::object(object)});
    };
    register_class(plugin_class, "EditorPlugin", info);
    const Name own(plugin_class);
    engine_function<GDExtensionInterfaceEditorAddPlugin>("editor_add_plugin")(&own);
}

void initialize(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) register_plugin();
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    the_host = std::make_unique<Host>();
    register_native();
}

void deinitialize(void* /*user*/, GDExtensionInitializationLevel level) {
    const bool is_editor = level == GDEXTENSION_INITIALIZATION_EDITOR;
    if (!is_editor && level != GDEXTENSION_INITIALIZATION_SCENE) return;
    const Name own(is_editor ? plugin_class : native_class);
    is_editor ? engine_function<GDExtensionInterfaceEditorRemovePlugin>("editor_remove_plugin")(&own)
              : the_host.reset();
    engine_function<GDExtensionInterfaceClassdbUnregisterExtensionClass>("classdb_unregister_extension_class")(library,
                                                                                                               &own);
}

}  // namespace
}  // namespace mote::godot

extern "C" MOTE_API GDExtensionBool mote_godot_start(GDExtensionInterfaceGetProcAddress find,
                                                     GDExtensionClassLibraryPtr library,
                                                     GDExtensionInitialization* initialization) {
    mote::godot::connect_to_engine(find);
    mote::godot::library = library;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, mote::godot::initialize, mote::godot::deinitialize};
    return 1;
}
