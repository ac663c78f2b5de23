#pragma once

#include "asset/preset_file.h"
#include "sim/plan.h"

namespace mote {

/// --seed and --set.
struct Changes {
    std::optional<Integer> seed{};
    std::vector<std::string> settings{};  ///< Each is POINTER=JSON.

    [[nodiscard]] std::vector<Override> overrides() const;
};

/// Prints to standard error. True if there is no error among them.
bool report(std::string_view file, const Diagnostics& diagnostics);
/// Prints "subject: cause" to standard error, and returns the exit status for bad input.
int complain(std::string_view subject, std::string_view cause);

/// Tells standard error how far long work has got, about once a second.
class Progress {
public:
    explicit Progress(std::string subject) : subject_(std::move(subject)) {}
    void show(double share);

private:
    std::string subject_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

/// These report what is wrong, and return nothing if that includes an error.
std::optional<Effect> load_effect(const std::string& file, const Changes& changes);
std::shared_ptr<const Plan> load_plan(const std::string& file, const Changes& changes,
                                      Severity faulty_texture = Severity::Warning);
std::shared_ptr<const Plan> plan_effect(const std::string& file, Effect effect,
                                        Severity faulty_texture = Severity::Warning);

}  // namespace mote
