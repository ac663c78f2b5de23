// A program's setup works out what all of an instance's particles share, and its body does the rest. Where a block
// holds several instances, the setup runs on a table with a row for each. What comes out alike in all is read as
// before. The rest is repeated down a register, row for row with the particles, and the body is made to read that. Each
// particle meets the same arithmetic either way, so the bits are the same.
#include "sim/step/runner.h"

#include <cstring>
#include <utility>

namespace mote {
namespace {

constexpr std::uint64_t never = UINT64_MAX;
constexpr std::size_t table_stride = troop_size + widest_vector;

/// Some of them are integers' bits, so words are never compared as numbers.
std::uint32_t bits_at(const void* words, std::size_t index) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, static_cast<const char*>(words) + index * sizeof bits, sizeof bits);
    return bits;
}

void fill_bits(float* place, std::size_t count, std::uint32_t bits) {
    for (std::size_t i = 0; i < count; ++i) std::memcpy(place + i, &bits, sizeof bits);
}

const void* words_of(const Part& part, std::uint32_t block) {
    return block == clock_block     ? static_cast<const void*>(&part.member->clock)
           : block == uniform_block ? static_cast<const void*>(&part.around->uniforms())
                                    : part.member->state->inputs.parameters.data();
}

template <class Item>
Item& of_bank(std::array<Item, bank_count>& items, Bank bank) {
    return items[static_cast<std::size_t>(bank)];
}

}  // namespace

float* AlignedFloats::reserve(std::size_t count) {
    if (count > lines_.size() * widest_vector) lines_.assign(count / widest_vector + 1, Line{});
    return data();
}

Runner::Runner(const Kernels& chosen) : kernels(chosen) {
    scratch_.reserve(scratch::count * register_stride);
}

void Runner::bind(const Plan& plan) {
    for (const EmitterPlan& emitter : plan.emitters) {
        registers_.reserve((emitter.registers + emitter.most_shared) * register_stride);
        table_.reserve(emitter.most_shared * table_stride);
    }
    shared_.reserve(plan.emitters.back().shared_vectors * widest_vector);
    last_runs_.assign(plan.emitters.back().shared_vectors, never);
}

void Runner::run(const Program& program, const Block& block, std::span<const Part> parts) {
    Memory memory;
    memory.banks = {const_cast<float*>(program.constants.data()),  // Only read.
                    nullptr, registers_.data(), scratch_.data(), block.columns.data};
    of_bank(memory.strides, Bank::Column) = block.columns.stride;
    std::span<const Instruction> body = program.body;
    if (parts.size() > 1) {
        set_up_for_many(program, parts, memory);
        body = spread_differences(program, parts);
    } else if (program.shared_places > 0) {
        set_up_for_one(program, parts[0], memory);
    }
    if (ahead.has_any()) memory.ahead = &ahead;
    kernels.run(body, program, memory, block.count);
}

void Runner::set_up_for_one(const Program& program, const Part& part, Memory& memory) {
    float* shared = of_bank(memory.banks, Bank::Shared) = shared_.data() + program.shared_begin * widest_vector;
    const std::uint64_t last_run = std::exchange(last_runs_[program.shared_begin], part.run);
    if (part.run != Part::no_run && part.run == last_run) return;
    const bool fresh = last_run == never;
    bool changed = fresh;
    const std::array words = {words_of(part, clock_block), words_of(part, uniform_block),
                              words_of(part, parameter_block)};
    for (const auto& [word, place] : program.inputs) {
        const std::uint32_t bits = bits_at(words[word.block], word.index);
        if (!fresh && bits == bits_at(shared, place * widest_vector)) continue;
        fill_bits(shared + place * widest_vector, widest_vector, bits);
        changed = true;
    }
    if (changed) kernels.run(program.setup, program, memory, 1);
}

void Runner::set_up_for_many(const Program& program, std::span<const Part> parts, Memory& memory) {
    const Columns table{table_.data(), table_stride};
    of_bank(memory.banks, Bank::Shared) = table.data;
    of_bank(memory.strides, Bank::Shared) = table.stride;
    const bool same_uniforms =
        std::ranges::all_of(parts, [&](const Part& part) { return part.around == parts[0].around; });
    for (const auto& [word, place] : program.inputs) {
        const auto fill_from = [&, index = word.index, cell = table[place]](std::uint32_t block) {
            for (std::size_t i = 0; i < parts.size(); ++i)
                fill_bits(cell + i, 1, bits_at(words_of(parts[i], block), index));
        };
        if (word.block == clock_block) {
            fill_from(clock_block);
        } else if (word.block == parameter_block || !same_uniforms) {
            fill_from(word.block);
        } else {
            const std::uint32_t bits = bits_at(words_of(parts[0], uniform_block), word.index);
            for (std::size_t i = 0; i < parts.size(); i += widest_vector)
                fill_bits(table[place] + i, widest_vector, bits);
        }
    }
    Memory by_part = memory;
    by_part.first_varying = Bank::Shared;
    kernels.run(program.setup, program, by_part, parts.size());
}

std::span<const Instruction> Runner::spread_differences(const Program& program, std::span<const Part> parts) {
    std::array<std::uint32_t, troop_size> counts;
    auto next_register = static_cast<std::uint32_t>(program.registers);
    for (auto read = program.shared_reads.begin(); read != program.shared_reads.end();) {
        const std::uint32_t place = read->place;
        float* values = table_.data() + place * table_stride;
        const bool differs = kernels.differ(values, parts.size());
        if (!differs) {
            fill_bits(values, widest_vector, bits_at(values, 0));
        } else {
            if (next_register == program.registers) {
                std::ranges::transform(parts, counts.begin(), &Part::count);
                body_ = program.body;
            }
            kernels.repeat(values, std::span(counts).first(parts.size()),
                           registers_.data() + next_register++ * register_stride);
        }
        for (; read != program.shared_reads.end() && read->place == place; ++read) {
            if (differs) body_[read->instruction].in[read->operand] = {Bank::Register, next_register - 1};
        }
    }
    return next_register == program.registers ? program.body : body_;
}

}  // namespace mote
