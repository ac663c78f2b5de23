#include "convert/import.h"
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cli/commands.h"
#include "effect/text.h"
#include "output/outputs.h"

namespace mote {
namespace {

namespace fs = std::filesystem;

enum class Outcome { Imported, Foreign, Failed };

Outcome import_one(const Path& source, const Path& target, const ImportOptions& options, bool among_others) {
    SourceFiles sources;
    const Files noting{[&sources](const Path& file) {
        sources.add(file);
        return read_file(file);
    }};
    auto imported = import_preset(source, path_from(options.texture), noting);
    const std::string name = text_of(source);
    if (!imported) {
        // A script or a README may begin as JSON or XML does.
        const bool is_faulty = imported.error().kind == ImportFailure::Kind::Faulty &&
                               std::ranges::count(import_endings, lower_case(text_of(source.extension()))) > 0;
        if (among_others && !is_faulty) return Outcome::Foreign;
        fmt::print(stderr, "{}\n", describe(name, imported.error().diagnostic));
        return Outcome::Failed;
    }
    const OutputRules rules(sources, options.force);
    std::array<Output, 1> preset{{{target}}};
    if (const Planned allowed = rules.check(preset); !allowed) {
        allowed.error().may_force ? complain(text_of(target), "it exists already; --force replaces it")
                                  : complain(allowed.error());
        return Outcome::Failed;
    }
    report(name, imported->notes);
    const Path folder = target.parent_path();
    Planned written = place_files(*imported, source.parent_path(), folder, preset_stem(target), folder)
                          .map_error([](const std::string& cause) { return Refusal{cause}; });
    preset[0].bytes = write_preset(imported->effect);
    if (written) written = rules.write(preset);
    if (!written) {
        complain(written.error());
        return Outcome::Failed;
    }
    fmt::print("{}\n", text_of(target));
    return Outcome::Imported;
}

int import_folder(const Path& from, const Path& to, const ImportOptions& options) {
    std::set<Path> sources;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(from, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end; entry.increment(error)) {
        if (text_of(entry->path().filename()).starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (std::error_code unreadable; entry->is_regular_file(unreadable)) {
            sources.insert(entry->path());
        }
    }
    if (error) return complain(text_of(from), error.message());

    std::set<std::string> taken;
    std::array<std::size_t, 3> counts{};
    Progress progress(text_of(from));
    for (const Path& source : sources) {
        // fire.pex beside fire.plist keeps its ending in its name.
        Path target = (to / source.lexically_relative(from)).replace_extension(".mote.json");
        for (Path longer = to / source.lexically_relative(from); taken.contains(lower_case(text_of(target)));
             longer += "_")
            target = Path(longer) += ".mote.json";
        const Outcome outcome = import_one(source, target, options, true);
        if (outcome != Outcome::Foreign) taken.insert(lower_case(text_of(target)));
        ++counts[static_cast<std::size_t>(outcome)];
        progress.show(static_cast<double>(counts[0] + counts[1] + counts[2]) / static_cast<double>(sources.size()));
    }
    fmt::print(stderr, "{} imported, {} failed, {} other files passed over\n", counts[0], counts[2], counts[1]);
    return counts[2] == 0 && counts[0] > 0 ? exit_done : exit_bad_input;
}

}  // namespace

int run_import(const std::string& file, const std::string& output, const ImportOptions& options) {
    const Path source = path_from(file);
    Path target = path_from(output);
    std::error_code absent;
    if (fs::is_directory(source, absent)) return import_folder(source, target, options);
    if (fs::is_directory(target, absent) || !target.has_filename())
        target /= source.filename().replace_extension(".mote.json");
    return import_one(source, target, options, false) == Outcome::Imported ? exit_done : exit_bad_input;
}

}  // namespace mote
