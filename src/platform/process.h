#pragma once

#include <memory>

#include "asset/files.h"

namespace mote {

/// Another program, which reads what is written to it. No shell sees its arguments. Destroying it ends it.
class Process {
public:
    /// The first argument is looked for on the PATH. What the program prints goes to the file `log`.
    static Result<std::unique_ptr<Process>> start(const std::vector<std::string>& arguments, const Path& log);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// False if it has stopped reading.
    [[nodiscard]] bool write(std::string_view bytes) const;
    /// Ends its input and waits. True if it succeeded.
    [[nodiscard]] bool finish();

private:
    Process(std::intptr_t id, std::intptr_t input) : id_(id), input_(input) {}

    std::intptr_t id_;  ///< 0 once it has ended.
    std::intptr_t input_;
};

/// A new, private folder for temporary files, which is removed with it.
class ScratchFolder {
public:
    /// Throws std::filesystem::filesystem_error.
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    Path path;
};

}  // namespace mote
