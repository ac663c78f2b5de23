// Every command and dialog that writes a user's files asks here first, so that one set of rules protects them.
#pragma once

#include "output/mark.h"
#include "output/source_files.h"

namespace mote {

struct Output {
    enum class Claim {
        Named,    ///< The user gave this very name, so it replaces what is there.
        Earlier,  ///< The file there has been shown to be an earlier run's.
        Own,      ///< It replaces only the same bytes, or a file with its mark.
    };

    Path path;
    Claim claim = Claim::Own;
    std::optional<Mark> mark{};
    std::optional<std::string> bytes{};  ///< With the mark in them. A bake has none until it has run.
};

struct Refusal {
    std::string message;     ///< It starts with the file.
    bool may_force = false;  ///< The file is not Mote's, but nothing that the command reads.
};

using Planned = tl::expected<void, Refusal>;

class OutputRules {
public:
    explicit OutputRules(SourceFiles sources, bool force = false) : sources_(std::move(sources)), force_(force) {}

    /// Whether all of them may be written. A refusal that forcing would not lift comes first.
    [[nodiscard]] Planned check(std::span<const Output> outputs) const;
    /// For one that can take another name instead: whether nothing is lost by writing it, even unforced.
    [[nodiscard]] bool is_free(const Output& output) const;
    /// Checks them all, and only then writes any. The files that hold others together should come last.
    [[nodiscard]] Planned write(std::span<const Output> outputs) const;
    /// Removes what an earlier run made and this one does not, unless the command reads it.
    [[nodiscard]] Result<void> remove_stale(const Path& file) const;

    [[nodiscard]] const SourceFiles& sources() const { return sources_; }

private:
    [[nodiscard]] std::optional<Refusal> refusal_of(const Output& output) const;

    SourceFiles sources_;
    bool force_;
};

}  // namespace mote
