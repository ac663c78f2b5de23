#include "convert/importers/unity/prefab.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <limits>

namespace mote {
namespace {

constexpr std::size_t deepest_prefabs = 16;
constexpr std::size_t most_prefabs = 4096;
constexpr int deepest_hierarchy = 256;

std::int64_t id_in(const Tree& reference) {
    return reference["fileID"].id();
}

/// Adds it if it is not there.
Tree& member(Tree& tree, std::string_view key) {
    const auto found = std::ranges::find(tree.keys, key);
    return found != tree.keys.end() ? tree.items[static_cast<std::size_t>(found - tree.keys.begin())]
                                    : tree.add(std::string(key), {});
}

/// By a path such as "m_Bursts.Array.data[1].time".
void apply_override(Tree& fields, const Tree& change) {
    constexpr std::size_t most_items = 256;
    Tree* at = &fields;
    std::string_view path = change["propertyPath"].text;
    for (int depth = 0; !path.empty(); ++depth) {
        const std::string_view step = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (depth == deepest_tree / 4 || at->items.size() > most_items) return;
        if (step == "Array" && at->keys.empty() && path == "size") {
            // As in Unity, a list grows by copies of its last item.
            const Tree last = at->items.empty() || depth > 2 ? Tree() : at->items.back();
            return at->items.resize(std::min(static_cast<std::size_t>(change["value"].whole()), most_items / 4), last);
        }
        if (step.starts_with("data[")) {
            const auto index = static_cast<std::size_t>(Tree{std::string(step.substr(5))}.id());
            if (index >= at->items.size()) return;
            at = &at->items[index];
        } else if (step != "Array") {
            at = &member(*at, step);
        }
    }
    const Tree& reference = change["objectReference"];
    *at = id_in(reference) != 0 || (*at)["fileID"].exists() ? reference : change["value"];
}

template <class Rename>
void rename_references(Tree& tree, const Rename& rename) {
    if (id_in(tree) != 0 && !tree["guid"].exists()) member(tree, "fileID").text = std::to_string(rename(id_in(tree)));
    for (Tree& item : tree.items) rename_references(item, rename);
}

class PrefabReader {
public:
    PrefabReader(UnityAssets& assets, Import& import) : assets_(assets), import_(import) {}

    std::vector<UnityObject> read(const Path& file) {
        if (within_.size() == deepest_prefabs || ++count_ > most_prefabs)
            throw ImportError(Diagnostic{
                .message = fmt::format("the prefabs nest themselves, or are past the limits of {} deep and {} in all",
                                       deepest_prefabs, most_prefabs)});
        within_.push_back(file);
        const std::string text = assets_.read(file).value_or("");
        std::vector<UnityObject> objects;
        std::vector<UnityObject> instances;
        StandIns stand_ins;
        for (const UnityDocument& document : unity_documents(text)) {
            constexpr auto wanted = std::to_array({1, 4, 108, 198, 199, 224, 1001});
            if (std::ranges::count(wanted, document.class_number) == 0) continue;
            UnityObject object{static_cast<UnityClass>(document.class_number), document.id, parse(document)};
            if (document.is_stripped) {
                stand_ins[{id_in(object.fields["m_PrefabInstance"]),
                           id_in(object.fields["m_CorrespondingSourceObject"])}] = object.id;
            } else {
                (object.kind == UnityClass::Instance ? instances : objects).push_back(std::move(object));
            }
        }
        for (const UnityObject& instance : instances) add_instance(instance, stand_ins, objects);
        within_.pop_back();
        return objects;
    }

private:
    /// The ids that a file gives to a nested prefab's objects, by the instance and by the object's id in its own file.
    using StandIns = std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t>;

    [[nodiscard]] Tree parse(const UnityDocument& document) const {
        auto parsed = parse_yaml(document.yaml, document.line);
        if (parsed) return parsed->items.empty() ? Tree() : std::move(parsed->items[0]);
        throw ImportError(within_.size() == 1
                              ? parsed.error()
                              : Diagnostic{.message = describe(text_of(within_.back()), parsed.error())});
    }

    void add_instance(const UnityObject& instance, const StandIns& stand_ins, std::vector<UnityObject>& objects) {
        const std::string& guid = instance.fields["m_SourcePrefab"]["guid"].text;
        const Tree& changes = instance.fields["m_Modification"];
        const Path source = assets_.find(guid);
        if (source.empty() && !guid.empty())
            import_.note(name_given(changes),
                         fmt::format("any particles in this nested prefab are left out: no file has the guid {}",
                                     guid.substr(0, 32)));
        if (source.extension() != ".prefab") return;  // A model has no particles.

        const auto rename = [&](std::int64_t id) {
            const auto given = stand_ins.find({instance.id, id});
            return given != stand_ins.end() ? given->second
                                            : (instance.id ^ id) & std::numeric_limits<std::int64_t>::max();
        };
        std::multimap<std::int64_t, const Tree*> overrides;
        for (const Tree& change : changes["m_Modifications"].items) overrides.emplace(id_in(change["target"]), &change);
        std::set<std::int64_t> removed;
        for (const char* list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
            for (const Tree& reference : changes[list].items) removed.insert(id_in(reference));
        }
        for (UnityObject& object : read(source)) {
            if (removed.contains(object.id) && object.kind != UnityClass::GameObject) continue;
            rename_references(object.fields, rename);
            for (auto [change, end] = overrides.equal_range(object.id); change != end; ++change)
                apply_override(object.fields, *change->second);
            if (removed.contains(object.id)) member(object.fields, "m_IsActive").text = "0";
            if (object.fields["m_Father"].exists() && id_in(object.fields["m_Father"]) == 0)
                member(object.fields, "m_Father") = changes["m_TransformParent"];
            object.id = rename(object.id);
            objects.push_back(std::move(object));
        }
    }

    static std::string name_given(const Tree& changes) {
        for (const Tree& change : changes["m_Modifications"].items) {
            if (change["propertyPath"].text == "m_Name") return change["value"].text.substr(0, 100);
        }
        return "PrefabInstance";
    }

    UnityAssets& assets_;
    Import& import_;
    std::vector<Path> within_;
    std::size_t count_ = 0;
};

const Tree& no_unity_object() {
    static const Tree empty;
    return empty[""];
}

}  // namespace

Prefab::Prefab(const Path& file, UnityAssets& assets, Import& import)
    : objects_(PrefabReader(assets, import).read(file)) {
    int roots = 0;
    for (std::size_t i = 0; i < objects_.size(); ++i) {
        const UnityObject& object = objects_[i];
        const UnityClass kind = object.kind == UnityClass::RectTransform ? UnityClass::Transform : object.kind;
        by_id_[object.id] = i;
        by_owner_[{id_in(object.fields["m_GameObject"]), kind}] = i;
        if (kind == UnityClass::Transform && id_in(object.fields["m_Father"]) == 0) ++roots;
    }
    has_one_root_ = roots == 1;
}

const Tree& Prefab::at(const Tree& reference) const {
    const auto found = by_id_.find(id_in(reference));
    return found == by_id_.end() || found->first == 0 || reference["guid"].exists() ? no_unity_object()
                                                                                    : objects_[found->second].fields;
}

const Tree& Prefab::sibling(const Tree& component, UnityClass kind) const {
    const auto found = by_owner_.find({id_in(component["m_GameObject"]), kind});
    return found == by_owner_.end() ? no_unity_object() : objects_[found->second].fields;
}

glm::dmat4 Prefab::placement(const Tree& transform) const {
    glm::dmat4 place(1);
    const Tree* own = &transform;
    for (int depth = 0; own->exists() && depth < deepest_hierarchy; ++depth, own = &at((*own)["m_Father"])) {
        const glm::dvec4 turn = (*own)["m_LocalRotation"].parts({0, 0, 0, 1});
        glm::dmat4 local = glm::mat4_cast(glm::normalize(glm::dquat(turn.w, -turn.x, -turn.y, turn.z)));
        for (int axis = 0; axis < 3; ++axis) local[axis] *= (*own)["m_LocalScale"].vector(glm::dvec3(1))[axis];
        if (id_in((*own)["m_Father"]) != 0 || !has_one_root_)
            local[3] = {right_handed((*own)["m_LocalPosition"].vector()), 1};
        place = local * place;
    }
    return place;
}

bool Prefab::is_active(const Tree& transform) const {
    const Tree* own = &transform;
    for (int depth = 0; own->exists() && depth < deepest_hierarchy; ++depth, own = &at((*own)["m_Father"])) {
        if (!at((*own)["m_GameObject"])["m_IsActive"].flag(true)) return false;
    }
    return true;
}

}  // namespace mote
