#pragma once

#include "editor/panels/preview.h"
#include "editor/workbench.h"

namespace mote {

/// Answers the workbench's file request.
class FileDialog {
public:
    void draw(Workbench& bench);

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
        bool tried = false;
        std::shared_ptr<const Image> picture{};
        std::unique_ptr<Preview> preview{};
    };

    void go_to(const Path& folder, FileRequest::Kind kind);
    void draw_places(Workbench& bench, const FileRequest& request, float height);
    /// Returns whether a file was double-clicked.
    bool draw_entries(Workbench& bench, const FileRequest& request, float height);
    void load_thumbnail(Workbench& bench, Entry& entry) const;
    void accept(Workbench& bench, const FileRequest& request, bool takes_folder);

    bool open_ = false;
    bool wants_focus_ = false;
    Path folder_;
    std::vector<Entry> entries_;
    std::string name_, complaint_;
};

}  // namespace mote
