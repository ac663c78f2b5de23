#pragma once

// One function for each subcommand. Each returns the exit status.

#include "bake/settings.h"
#include "cli/engine.h"
#include "cli/messages.h"
#include "cli/preset_input.h"
#include "convert/export.h"

namespace mote {

int run_check(const std::vector<std::string>& files, const Changes& changes);
int run_fmt(const std::vector<std::string>& files, const std::string& output, const Changes& changes);
int run_atlas(const std::string& file);

struct SimOptions {
    double time = 0;
    double dt = 1.0 / 60;
    std::array<double, 3> move{};
    bool summary = false;
};
int run_sim(const std::string& file, const Changes& changes, const Engine& engine, const SimOptions& options);

int run_render(const std::string& file, const Changes& changes, double time, const std::string& output,
               const Framing& options);
int run_bake(const std::string& file, const Changes& changes, const std::string& output, const BakeSettings& settings,
             bool force);

struct ImportOptions {
    std::string texture{};
    bool force = false;
};
int run_import(const std::string& file, const std::string& output, const ImportOptions& options);

struct ExportOptions {
    ExportTarget target = ExportTarget::Bundle;
    std::optional<bool> flat{};  ///< By default, whether the effect has the tag "2d".
    bool force = false;
    std::string name{};  ///< For its files, in place of the preset's.
};
int run_export(const std::string& file, const Changes& changes, const std::string& output,
               const ExportOptions& options);

/// For --all-variants: runs a command on the preset as it is, and then on each variant.
int for_each_variant(const std::string& file, Changes changes, const std::function<int(const Changes&)>& run);

/// Bakes or exports as the editor last did: a preset, or each in a folder and below that has such settings.
int run_saved(const std::string& file, bool bakes, bool force);

struct BenchOptions {
    std::optional<std::int64_t> particles{};
    bool json = false;
    bool seek = false;
};
int run_bench(const std::string& file, const Changes& changes, const Engine& engine, const BenchOptions& options);

}  // namespace mote
