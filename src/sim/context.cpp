#include "sim/context.h"

#include <utility>

namespace mote {

Context::Context(Threads threads, const Kernels& chosen, const Allocator& allocator)
    : kernels(chosen),
      store(allocator),
      threads_(std::move(threads)),
      workspaces_(new_workspaces()),
      cursors_(workspaces_.size()) {}

std::vector<Workspace> Context::new_workspaces() const {
    const auto count = static_cast<std::size_t>(threads_.run ? std::max(threads_.count, 1) : 1);
    std::vector<Workspace> made;
    while (made.size() < count) made.emplace_back(kernels, made.size());
    return made;
}

void Context::run_on_threads(std::size_t count, const std::function<void(int)>& job) {
    spreading_ = true;
    try {
        threads_.run(static_cast<int>(count), job);
    } catch (...) {
        spreading_ = false;
        throw;
    }
    spreading_ = false;
}

void Context::forget_others_news(const Workspace& own) {
    if (spreading_) return;
    for (Workspace& other : workspaces_) {
        if (&other != &own) other.forget_news();
    }
}

void Context::trim() {
    store.trim();
    workspaces_ = new_workspaces();
}

}  // namespace mote
