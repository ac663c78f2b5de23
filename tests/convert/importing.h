#pragma once

#include "convert/import.h"
#include "support.h"

namespace mote {

/// Imports from a folder of its own, as the command line does.
class EngineImport : public testing::Test {
protected:
    Effect import(const std::string& name, const std::string& text) {
        const Path source = folder.write(name, text);
        auto imported = import_preset(source);
        if (!imported) throw std::runtime_error(describe(name, imported.error().diagnostic));
        notes.clear();
        for (const Diagnostic& note : imported->notes.all()) notes += describe("", note) + "\n";
        EXPECT_TRUE(place_files(*imported, source.parent_path(), folder.path, "made", folder.path));
        EXPECT_EQ(problems_of(write_preset(imported->effect), folder.path).find("error"), std::string::npos);
        return imported->effect;
    }

    std::string refusal(const std::string& name, const std::string& text) const {
        const auto imported = import_preset(folder.write(name, text));
        return imported ? "it was accepted" : describe("f", imported.error().diagnostic);
    }

    Folder folder;
    std::string notes;
};

}  // namespace mote
