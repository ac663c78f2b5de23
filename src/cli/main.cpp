// The command line's grammar. CLI11 is slow to compile, so only this file sees it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "artwork/artwork.h"
#include "asset/preset_file.h"
#include "cli/commands.h"
#include "editor/run_editor.h"
#include "effect/schema.h"
#include "output/variant_names.h"
#include "platform/system.h"

namespace mote {
namespace {

/// Unlike CLI::Range, it refuses NaN.
CLI::Validator within(double least, double most) {
    const auto check = [=](const std::string& text) {
        double number = 0;
        const bool valid = CLI::detail::lexical_cast(text, number) && number >= least && number <= most;
        return valid ? std::string() : fmt::format("{} is not a number from {} to {}", text, least, most);
    };
    return {check, ""};
}

CLI::Validator within(Range range) {
    return within(range.min, range.max);
}

glm::ivec2 read_size(const std::string& text) {
    constexpr int largest = largest_picture_side;
    glm::ivec2 size(0);
    const char* end = text.data() + text.size();
    const char* cross = std::from_chars(text.data(), end, size.x).ptr;
    const bool whole = cross != end && *cross == 'x' && std::from_chars(cross + 1, end, size.y).ptr == end;
    if (!whole || std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > largest)
        throw CLI::ValidationError("--size", fmt::format("{} is not WxH, each from 1 to {}", text, largest));
    return size;
}

glm::vec4 read_background(std::string_view text) {
    if (text == "transparent") return glm::vec4(0);
    if (text.starts_with('#')) text.remove_prefix(1);
    unsigned rgb = 0;
    if (text.size() != 6 || std::from_chars(text.data(), text.data() + 6, rgb, 16).ptr != text.data() + 6)
        throw CLI::ValidationError("--background", fmt::format("{} is not RRGGBB or transparent", text));
    return glm::vec4(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255) / 255.0F;
}

std::pair<int, int> read_frame_range(const std::string& text) {
    std::pair range(-1, -1);
    const char* end = text.data() + text.size();
    const char* dash = std::from_chars(text.data(), end, range.first).ptr;
    const bool whole =
        dash != end && (*dash == '-' || *dash == ':') && std::from_chars(dash + 1, end, range.second).ptr == end;
    if (!whole || range.first < 0 || range.second < range.first || range.second > most_baked_frames)
        throw CLI::ValidationError("--range", fmt::format("{} is not FIRST-LAST, counted from 0", text));
    return range;
}

/// An option that takes one of an enumeration's names.
template <class Enum>
CLI::Option* add_choice(CLI::App& command, const char* option, Enum& value, std::span<const std::string_view> names,
                        const char* help) {
    const auto choose = [&value, names](const std::string& name) {
        value = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
    };
    return command.add_option_function<std::string>(option, choose, help)
        ->check(CLI::IsMember(std::vector<std::string>(names.begin(), names.end())));
}

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "mote " MOTE_VERSION);
        app_.require_subcommand(0, 1);
        app_.allow_windows_style_options(false);  // Paths and JSON pointers may start with a slash.
        app_.add_option("FILE", to_edit_, "Presets to open in the editor, or a project folder");
        add_file_commands();
        add_playing_commands();
        add_bake();
        add_conversions();
    }

    int run(const std::vector<std::string>& arguments) {
        try {
            app_.parse(std::vector(arguments.rbegin(), arguments.rend()));
            for (const auto& [command, option] : needed_unless_saved_) {
                if (command->parsed() && !saved_ && option->empty()) throw CLI::RequiredError(option->get_name());
            }
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? exit_done : exit_bad_usage;
        }
        for (const std::string& file : to_edit_) {
            if (!chosen_ && (file.find_first_of("./") != std::string::npos || std::filesystem::exists(path_from(file))))
                continue;
            complain("mote", fmt::format("\"{}\" is {}{}; see mote --help", file,
                                         chosen_ ? "one argument too many" : "not a command or a file",
                                         suggestion(file, names_)));
            return exit_bad_usage;
        }
        return chosen_ ? chosen_() : edit();
    }

private:
    int edit() {
        std::vector<Path> files;
        for (const std::string& file : to_edit_) {
            if (!std::filesystem::exists(files.emplace_back(path_from(file))))
                return complain(file, "No such file or directory");
        }
        const Result<void> ran =
            has_display() ? run_editor(files) : failure("there is no display, so the editor cannot open");
        if (ran) return exit_done;
        alert_if_unseen(ran.error());
        return complain("mote", fmt::format("{}.\nThese commands need no display: {}. See mote --help.", ran.error(),
                                            fmt::join(names_, ", ")));
    }

    CLI::App& command(const char* name, const char* purpose, const std::function<int()>& action) {
        names_.emplace_back(name);
        return *app_.add_subcommand(name, purpose)->callback([this, action] { chosen_ = action; });
    }

    void add_changes(CLI::App& command) {
        const auto has_value = [](const std::string& text) {
            return text.find('=') == std::string::npos ? "expected /json/pointer=JSON" : "";
        };
        command.add_option("--variant", changes_.variant, "Use one of the preset's variants");
        command.add_option("--seed", changes_.seed, "Use this seed in place of the preset's");
        command.add_option("--set", changes_.settings, "Change a value first; may be repeated")
            ->type_name("/POINTER=JSON")
            ->allow_extra_args(false)
            ->check(has_value);
    }

    void add_preset(CLI::App& command) {
        command.add_option("FILE", file_, "A preset")->required();
        add_changes(command);
    }

    void add_all_variants(CLI::App& command) {
        command
            .add_flag("--all-variants", all_variants_, "Also write each variant, with its name in that of its files")
            ->excludes("--variant");
    }

    /// Last of a command's options. It stands in for all the others, those that are required too.
    void add_saved(CLI::App& command) {
        const std::vector<CLI::Option*> options = command.get_options();
        CLI::Option* saved =
            command.add_flag("--saved", saved_, "Use the settings of the editor's last export. FILE may be a folder.");
        for (CLI::Option* option : options) {
            if (option->get_positional() || option->check_lname("force") || option->check_lname("help")) continue;
            saved->excludes(option);
            if (option->get_required()) needed_unless_saved_.emplace_back(&command, option->required(false));
        }
    }

    int for_chosen_variants(const std::function<int(const Changes&)>& run) {
        return all_variants_ ? for_each_variant(file_, changes_, run) : run(changes_);
    }

    void add_engine(CLI::App& command, Engine& engine, const char* threads) {
        std::vector<std::string> names;
        for (const Kernels* kernels : available_kernels()) names.emplace_back(kernels->name);
        command.add_option("--threads", engine.threads, threads)->check(within(1, 256));
        command.add_option("--simd", engine.simd, "The instruction set (default: the first)")
            ->transform(CLI::IsMember(names, CLI::ignore_case));
    }

    void add_picture(CLI::App& command) {
        command
            .add_option_function<std::string>(
                "--size", [this](const std::string& text) { picture_.size = read_size(text); },
                "In pixels (default 512x512)")
            ->type_name("WxH");
        command.add_option_function<std::string>(
            "--background", [this](const std::string& text) { picture_.background = read_background(text); },
            "RRGGBB or transparent (default 000000)");
        add_choice(command, "--view", picture_.view, viewpoint_names, "Default: front");
        command.add_option("--extent", picture_.extent, "The height shown, in metres (default: fitted)")
            ->check(within(1e-6, largest_number));
        command
            .add_option_function<std::array<double, 3>>(
                "--center",
                [this](const auto& center) {
                    picture_.center = {center[0], center[1], center[2]};
                },
                "The middle of the picture (default: fitted)")
            ->type_name("X,Y,Z")
            ->delimiter(',')
            ->check(within(-largest_number, largest_number));
        command.add_flag("--colliders", picture_.colliders,
                         "Draw the colliders too; they then hide and soften particles");
    }

    void add_file_commands() {
        CLI::App& check = command("check", "Validate presets and the files that they refer to",
                                  [this] { return run_check(files_, changes_); });
        check.add_option("FILE", files_, "Presets")->required();
        add_changes(check);

        CLI::App& format = command("fmt", "Rewrite presets in the editor's saved form",
                                   [this] { return run_fmt(files_, output_, changes_); });
        format.add_option("FILE", files_, "Presets")->required();
        format.add_option("-o,--output", output_, "Write here, not over FILE");
        add_changes(format);

        command("schema", "Print the preset format's JSON Schema", [this] {
            fmt::print("{}", markdown_ ? preset_reference() : preset_schema());
            return exit_done;
        }).add_flag("--markdown", markdown_, "Print it as a reference for people");

        command("atlas", "Print an atlas, image, GIF or sequence as Mote reads it", [this] { return run_atlas(file_); })
            .add_option("FILE", file_, "A file, a folder or a name such as fire_%02d.png")
            ->required();
    }

    void add_playing_commands() {
        CLI::App& sim = command("sim", "Play a preset to a time and print its state as JSON",
                                [this] { return run_sim(file_, changes_, engine_, sim_); });
        add_preset(sim);
        sim.add_option("--time", sim_.time, "In seconds")->required()->check(within(0, longest_time));
        sim.add_option("--dt", sim_.dt, "The length of a frame (default 1/60)")->check(within(1e-6, longest_time));
        sim.add_option("--move", sim_.move, "Move the effect at this velocity")
            ->type_name("VX,VY,VZ")
            ->delimiter(',')
            ->check(within(-largest_number, largest_number));
        sim.add_flag("--summary", sim_.summary, "Leave out the particles");
        add_engine(sim, engine_, "Default: one for each processor");

        CLI::App& render = command("render", "Draw a preset at a time, as a PNG",
                                   [this] { return run_render(file_, changes_, sim_.time, output_, picture_); });
        add_preset(render);
        render.add_option("--time", sim_.time, "In seconds")->required()->check(within(0, longest_time));
        render.add_option("-o,--output", output_, "The PNG to write")->required();
        add_picture(render);

        CLI::App& bench = command("bench", "Time the runtime in steady state",
                                  [this] { return run_bench(file_, changes_, bench_engine_, bench_); });
        bench.add_option("FILE", file_, "A preset (default: the fountain workload)");
        add_changes(bench);
        bench.add_option("--particles", bench_.particles, "Scale emission to about this many live particles")
            ->check(within(1, 1.5e7));
        bench.add_flag("--json", bench_.json, "Print one line of JSON");
        bench.add_flag("--seek", bench_.seek, "Time scrubbing through ten seconds instead");
        add_engine(bench, bench_engine_, "Default: 1");
    }

    void add_bake() {
        static constexpr std::array<std::string_view, 2> layouts = {"grid", "packed"};
        static constexpr std::array<std::string_view, 2> alphas = {"straight", "premultiplied"};
        CLI::App& bake = command("bake", "Draw frames as a sprite sheet, a sequence or an animation", [this] {
            if (saved_) return run_saved(file_, true, force_bake_);
            bake_.framing = picture_;
            return for_chosen_variants([this](const Changes& changes) {
                return run_bake(file_, changes,
                                all_variants_ ? text_of(variant_path(path_from(output_), changes.variant)) : output_,
                                bake_, force_bake_);
            });
        });
        add_preset(bake);
        add_all_variants(bake);
        bake.add_option("--frames", bake_.frames, "How many")->required()->check(within(1, most_baked_frames));
        bake.add_option("--fps", bake_.fps, "Frames a second")->required()->check(within(baked_frame_rates));
        bake.add_option("--start", bake_.start, "The first frame's time (default 0)")->check(within(0, longest_time));
        bake.add_flag("--loop", bake_.loop, "Make the frame after the last be the first");
        bake.add_option("-o,--output", output_,
                        "A sheet (NAME.png), a sequence (NAME_%04d.png), or .gif, .apng, .webp, .mp4 or .webm")
            ->required();
        bake.add_flag("--force", force_bake_, "Replace frames, or a sheet's JSON, that this bake did not make");
        bake.add_option_function<std::string>(
                "--range", [this](const std::string& text) { bake_.range = read_frame_range(text); },
                "Write only these frames, with the pixels that they have among all")
            ->type_name("FIRST-LAST");
        add_picture(bake);
        add_choice(bake, "--pass", bake_.pass, bake_pass_names,
                   "Normal gives a normal map of the same frames, with green up (default: color)");
        add_choice(bake, "--alpha", bake_.premultiplied, alphas, "Default: straight");
        bake.add_option("--supersample", bake_.supersample, "Samples along each side of a pixel (default 1)")
            ->check(within(supersamples));
        bake.add_option("--motion-blur", bake_.motion_blur, "Moments averaged into each frame (default 1)")
            ->check(within(blur_samples));
        bake.add_option("--shutter", bake_.shutter, "The share of a frame that they cover (default 0.5)")
            ->check(within(0, 1));
        CLI::Option* pixel_art = bake.add_flag("--pixel-art", bake_.pixel_art,
                                               "Sprites on whole pixels, at a whole scale, with no partial alpha");
        bake.add_option_function<std::string>(
                "--palette", [this](const std::string& file) { bake_.palette = path_from(file); },
                "In pixel art, use only this image's colours")
            ->type_name("IMAGE")
            ->needs(pixel_art);
        bake.add_option("--shades", bake_.shades,
                        "In pixel art, of each of red, green and blue (default: the colours as they are)")
            ->check(within(pixel_art_shades));
        add_choice(bake, "--layout", bake_.layout.packed, layouts,
                   "Of a sheet; packed trims each frame (default: grid)");
        bake.add_option("--columns", bake_.layout.columns, "Of a grid (default: about square)")
            ->check(within(1, most_baked_frames));
        bake.add_option("--padding", bake_.layout.padding, "Pixels between and around a sheet's frames (default 0)")
            ->check(within(sheet_paddings));
        bake.add_flag("--power-of-two", bake_.layout.power_of_two, "Round a sheet's sides up");
        add_saved(bake);
    }

    void add_conversions() {
        CLI::App& in =
            command("import", "Convert a Godot scene, a Unity prefab, another editor's preset, or a folder of them",
                    [this] { return run_import(file_, output_, import_); });
        in.add_option("FILE", file_, "A file or a folder")->required();
        in.add_option("-o,--output", output_, "The preset to write, or a folder")->required();
        in.add_option("--texture", import_.texture,
                      "The image to use, or an atlas that holds the images that the file names");
        in.add_flag("--force", import_.force, "Replace presets that exist");
        CLI::App& out = command("export", "Write a preset for another engine, or with all its files", [this] {
            if (saved_) return run_saved(file_, false, export_.force);
            return for_chosen_variants([this](const Changes& changes) {
                if (all_variants_) export_.name = variant_stem(preset_stem(path_from(file_)), changes.variant);
                return run_export(file_, changes, output_, export_);
            });
        });
        add_preset(out);
        add_all_variants(out);
        add_choice(out, "--to", export_.target, export_target_names, "The target")->required();
        out.add_option("-o,--output", output_, "The folder to write in")->required();
        out.add_flag("--force", export_.force, "Replace files that this export did not make");
        CLI::Option* flat = out.add_flag_callback(
            "--2d", [this] { export_.flat = true; }, "Godot's 2D nodes (the default for an effect tagged 2d)");
        out.add_flag_callback(
               "--3d", [this] { export_.flat = false; }, "Godot's 3D nodes")
            ->excludes(flat);
        add_saved(out);
    }

    CLI::App app_{"Mote, a particle-effects editor. With no command it opens the editor.", "mote"};
    std::vector<std::string_view> names_;
    std::function<int()> chosen_;
    std::vector<std::string> to_edit_, files_;
    std::string file_, output_;
    bool markdown_ = false;
    bool force_bake_ = false;
    bool all_variants_ = false;
    bool saved_ = false;
    std::vector<std::pair<const CLI::App*, const CLI::Option*>> needed_unless_saved_;
    Changes changes_;
    Engine engine_;
    Engine bench_engine_{.threads = 1};
    SimOptions sim_;
    Framing picture_;
    BakeSettings bake_;
    ImportOptions import_;
    ExportOptions export_;
    BenchOptions bench_;
};

}  // namespace
}  // namespace mote

int main(int argc, char** argv) {
    try {
        mote::install_artwork_readers();
        const int status = mote::CommandLine().run(mote::start_program(argc, argv));
        return std::fflush(stdout) == 0 && std::ferror(stdout) == 0
                   ? status
                   : mote::complain("standard output", std::strerror(errno));
    } catch (const std::exception& error) {
        const char* cause = dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
        std::fprintf(stderr, "mote: %s\n", cause);
        mote::alert_if_unseen(cause);
        return mote::exit_bad_input;
    }
}
