#pragma once

#include <memory>

#include "effect/diagnostic.h"

namespace mote {

/// An OpenGL context that needs no display. It is current on the thread that opened it, for as long as it lives.
class HeadlessContext {
public:
    using Function = void (*)();
    /// Gets the driver's way of finding a function by its name.
    using Loader = Result<void> (*)(Function (*find)(const char*));

    enum class Api { Desktop, Es };

    static Result<std::unique_ptr<HeadlessContext>> open(Loader load, Api api = Api::Desktop);

    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    HeadlessContext(void* display, void* context) : display_(display), context_(context) {}

    void* display_;
    void* context_;
};

}  // namespace mote
