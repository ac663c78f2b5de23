// The three spellings of Particle Designer's emitter.
#include <pugixml.hpp>

#include "convert/importers/importers.h"

namespace mote {

DesignerFile read_plist(const pugi::xml_node& root) {
    DesignerFile file;
    for (const pugi::xml_node& key : root.child("dict").children("key")) {
        const pugi::xml_node value = key.next_sibling();
        const std::string_view type = value.name();
        file.add(key.child_value(), type == "true" ? "1" : type == "false" ? "0" : value.child_value());
    }
    return file;
}

DesignerFile read_pex(const pugi::xml_node& root) {
    DesignerFile file{.starling = true};
    for (const pugi::xml_node& element : root.children()) {
        const std::string name = element.name();
        if (element.type() == pugi::node_element && element.first_attribute().empty())
            file.add(name, element.child_value());
        for (const pugi::xml_attribute& attribute : element.attributes()) {
            const std::string part = attribute.name();
            file.add(name != "texture" ? name + (part == "value" ? "" : part)
                     : part == "data"  ? "textureImageData"
                     : part == "name"  ? "textureFileName"
                                       : name + part,
                     attribute.value());
        }
    }
    return file;
}

DesignerFile read_designer_json(const Json& json) {
    DesignerFile file;
    for (const auto& [key, value] : json.items()) {
        if (!value.is_null())
            file.add(key, value.is_string()    ? value.get<std::string>()
                          : value.is_boolean() ? (value.get<bool>() ? "1" : "0")
                                               : value.dump());
    }
    return file;
}

}  // namespace mote
