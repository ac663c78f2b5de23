#include "godot/host.h"

#include "asset/files.h"

namespace mote::godot {
namespace {

/// It notes each file's date, so that a change can be seen.
const void* read_and_watch(void* user, const char* name, std::size_t* size) {
    Host& host = *static_cast<Host*>(user);
    const Path path = path_from(name);
    std::error_code missing;
    host.files_read.try_emplace(path, std::filesystem::last_write_time(path, missing));
    Result<std::string> bytes = read_file(path);
    if (!bytes) return nullptr;
    host.last_file = *std::move(bytes);
    *size = host.last_file.size();
    return host.last_file.data();
}

void ask_physics(void* user, const mote_ray* rays, mote_hit* hits, std::size_t count) try {
    static const Name call("call");
    const Variant answer =
        static_cast<const Player*>(user)->tracer.call(call, {Variant::bytes(std::as_bytes(std::span(rays, count)))});
    const std::vector<mote_hit> found = items_in<mote_hit>(answer);
    std::copy_n(found.begin(), std::min(found.size(), count), hits);
} catch (const std::invalid_argument&) {
    return;  // The script failed, and Godot has said why.
}

}  // namespace

Host::Host() {
    mote_world_def def{};
    def.user = this;
    def.trace = ask_physics;
    def.read_file = read_and_watch;
    world = mote_create_world(&def);
}

void Host::check(mote_result result) const {
    if (result != MOTE_OK && result != MOTE_BAD_HANDLE) throw std::runtime_error(mote_last_message(world));
}

void Host::release_slots(Player& player) {
    for (const Slot& slot : player.slots) stages[player.stage].free_slots.push_back(slot.number);
    player.slots.clear();
    player.bounds = {};
}

}  // namespace mote::godot
