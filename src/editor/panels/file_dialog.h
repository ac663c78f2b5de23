#pragma once

#include "editor/panels/preview.h"
#include "editor/workbench/documents.h"
#include "editor/workbench/studio.h"

namespace mote {

/// Answers the file request that is waiting.
class FileDialog {
public:
    FileDialog(Documents& documents, Studio& studio, Prompts& prompts, Settings& settings)
        : documents_(documents), studio_(studio), prompts_(prompts), settings_(settings) {}

    void draw();

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
        bool tried = false;
        std::shared_ptr<const Image> picture{};
        std::unique_ptr<Preview> preview{};
    };

    void go_to(const Path& folder, FileRequest::Kind kind);
    void draw_places(const FileRequest& request, float height);
    /// Returns whether a file was double-clicked.
    bool draw_entries(const FileRequest& request, float height);
    void load_thumbnail(Entry& entry) const;
    void offer_new_folder(const FileRequest& request);
    /// If it cannot, the dialog says why.
    bool make_folder(const Path& folder);
    void accept(const FileRequest& request, bool takes_folder);

    Documents& documents_;
    Studio& studio_;
    Prompts& prompts_;
    Settings& settings_;
    bool open_ = false;
    bool takes_focus_ = false;
    Path folder_;
    std::vector<Entry> entries_;
    std::string name_, new_folder_, complaint_;
};

}  // namespace mote
