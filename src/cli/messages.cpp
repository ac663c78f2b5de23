#include "cli/messages.h"

#include <fmt/core.h>

namespace mote {

bool report(std::string_view file, const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics.all()) fmt::print(stderr, "{}\n", describe(file, diagnostic));
    return !diagnostics.has_errors();
}

int complain(std::string_view subject, std::string_view cause) {
    fmt::print(stderr, "{}: {}\n", subject, cause);
    return exit_bad_input;
}

int complain(const Refusal& refusal) {
    fmt::print(stderr, "{}{}\n", refusal.message,
               refusal.may_force ? ". Nothing was written; --force replaces it." : "");
    return exit_bad_input;
}

void Progress::show(double share) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < std::chrono::seconds(1)) return;
    last_ = now;
    fmt::print(stderr, "{}: {:.0f}%\n", subject_, share * 100);
}

}  // namespace mote
