#include "sim/show/pieces.h"

#include <algorithm>

#include "sim/show/lights.h"
#include "sim/show/packer.h"
#include "sim/show/strips.h"

namespace mote {

void Pieces::make(std::span<const Whereabouts> instances, const Wishes& wishes) {
    instances_ = instances;
    wishes_ = wishes;
    troops_.clear();
    firsts_.assign(1, 0);
    bool any_light = false;
    for (const Whereabouts& where : instances) {
        const Plan& plan = where.plan();
        troops_.add(where, firsts_.size() - 1);
        firsts_.push_back(firsts_.back() + static_cast<std::uint32_t>(plan.draw_order.size()));
        any_light |= plan.takes_light || plan.gives_light;
    }
    const auto fit = [this](auto& list) {
        make_room(list, firsts_.back());
        list.resize(firsts_.back());
    };
    fit(pieces_);
    fit(turns_);
    if (wishes.bounds) fit(bounds_);
    lights_.clear();
    lit_.clear();
    if (instances.empty()) return;

    Context& context = *(context_ = &instances[0].instance->context());
    while (workers_.size() < context.workspaces().size()) workers_.push_back({Streams(allocator_)});
    for (Worker& worker : workers_) worker.streams.clear();
    const auto task = [this](const Troop& troop, Workspace& workspace) { make_for(troop, workspace); };
    troops_.spread_small(context, task);
    if (instances.size() > 1 && workers_.size() > 1) even_out_room();
    troops_.for_each_large(context, task);
    if (any_light) find_lights();
}

void Pieces::make_for(const Troop& troop, Workspace& workspace) {
    std::array<const Instance*, troop_size> instances;
    for_each_seat(troop.seats, [&](std::size_t seat) { instances[seat] = instances_[troop.places[seat]].instance; });
    const auto loose = std::span(instances).first(troop.convoy == nullptr ? troop.size() : 0);
    if (!loose.empty()) prefetch(loose, workspace);
    const Seats between_steps = loose.empty() ? troop.convoy->look_ahead(troop.seats, workspace) : 0;
    Worker& worker = workers_[workspace.index];
    std::optional<Packer> packer;
    for (std::size_t slot = 0; slot < troop.plan->draw_order.size(); ++slot) {
        const auto [emitter, strip] = troop.plan->draw_order[slot];
        const EmitterPlan& own = troop.plan->emitters[emitter];
        const Piece empty{&troop.plan->draw_of({emitter, strip}), &worker.streams, {}, 0, own.reach};
        std::array<Piece*, troop_size> pieces;
        for_each_seat(troop.seats, [&](std::size_t seat) {
            *(pieces[seat] = &pieces_[firsts_[troop.places[seat]] + slot]) = empty;
        });

        if (strip) {
            packer.reset();  // The workspace is wanted.
            for (std::size_t i = 0; i < loose.size(); ++i)
                pieces[i]->stretches[0] =
                    write_strips(*loose[i], emitter, workspace, worker.streams, worker.strip_memory);
        } else {
            if (!packer) {
                packer.emplace(*context_, workspace, worker.streams, worker.shares);
                for (const Instance* instance : loose) packer->enlist(*instance);
            }
            loose.empty() ? packer->pack(emitter, pieces, *troop.convoy, troop.seats, between_steps)
                          : packer->pack(emitter, pieces);
        }
        measure(troop, slot, workspace.runner.kernels);
    }
}

void Pieces::measure(const Troop& troop, std::size_t slot, const Kernels& kernels) {
    const EmitterPlan& plan = troop.plan->emitters[troop.plan->draw_order[slot].emitter];
    const bool meshes = plan.emitter->render.draw == Draw::Mesh;
    if (!meshes && !wishes_.bounds && !plan.needs_place) return;
    for_each_seat(troop.seats, [&](std::size_t seat) {
        const State& state = instances_[troop.places[seat]].instance->state();
        const std::size_t place = firsts_[troop.places[seat]] + slot;
        Piece& piece = pieces_[place];
        const bool empty = piece.count() == 0;
        if (meshes && !empty) piece.reach = plan.reach_with(troop.plan->effect->parameters, state.inputs.parameters);
        if (wishes_.bounds) bounds_[place] = empty ? Bounds() : rough_bounds(piece, *plan.emitter, kernels);
        if (plan.needs_place) turns_[place] = empty ? glm::mat3(1) : turn_ahead(state, plan);
    });
}

// Any thread may get all the work next time, and a warm frame must not allocate.
void Pieces::even_out_room() {
    const auto even_out = [this](auto stream) {
        std::size_t total = 0;
        for (const Worker& worker : workers_) total += (worker.streams.*stream).size();
        for (Worker& worker : workers_) make_room(worker.streams.*stream, total);
    };
    even_out(&Streams::instances);
    even_out(&Streams::extras);
    even_out(&Streams::vertices);
    even_out(&Streams::values);
}

void Pieces::find_lights() {
    for (std::size_t place = 0; place < instances_.size(); place += 1 + instances_[place].descendants) {
        const Instance& instance = *instances_[place].instance;
        if (!instance.plan().takes_light && !(wishes_.all_lights && instance.plan().gives_light)) continue;
        add_preset_lights(instance, lights_);
        add_particle_lights(instance, lights_);
        lit_.push_back({place, place + instances_[place].descendants, lights_.size()});
    }
}

std::span<const Light> Pieces::lights_of(std::size_t instance) const {
    const auto found = std::ranges::lower_bound(lit_, instance, {}, &LitFamily::last);
    if (found == lit_.end() || found->first > instance) return {};
    return std::span(lights_).first(found->lights_end).subspan(found == lit_.begin() ? 0 : found[-1].lights_end);
}

std::size_t Pieces::bytes() const {
    std::size_t sum = 0;
    for (const Worker& worker : workers_) sum += worker.streams.bytes();
    return sum;
}

}  // namespace mote
