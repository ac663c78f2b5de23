// What the subcommands tell standard error, and how they end.
#pragma once

#include <chrono>

#include "output/outputs.h"

namespace mote {

inline constexpr int exit_done = 0;
inline constexpr int exit_bad_input = 1;
inline constexpr int exit_bad_usage = 2;

/// True if there is no error among them.
bool report(std::string_view file, const Diagnostics& diagnostics);
/// Prints "subject: cause", and returns the exit status for bad input.
int complain(std::string_view subject, std::string_view cause);
int complain(const Refusal& refusal);

/// Says how far long work has got, about once a second.
class Progress {
public:
    explicit Progress(std::string subject) : subject_(std::move(subject)) {}
    void show(double share);

private:
    std::string subject_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace mote
