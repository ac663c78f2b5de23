#pragma once

#include "effect/diagnostic.h"
#include "graph/expression/functions.h"

namespace mote {

/// What the names in some code mean. Each function throws ExpressionError for what it cannot do.
class Names {
public:
    Names() = default;
    Names(const Names&) = delete;
    Names& operator=(const Names&) = delete;
    virtual ~Names() = default;

    /// `assigning` says that it is about to be written, and so may be new.
    virtual Typed read(const Token& name, bool assigning) = 0;
    /// `parts` lists the components to write; empty means all.
    virtual void write(const Token& name, std::vector<std::size_t> parts, const Typed& value) = 0;
    /// From 0 up to 1, and new at each call. `target` is the name that is being assigned.
    virtual Num random(const Token& call, std::string_view target) = 0;
    /// A texture's colour at a place, where there are textures.
    virtual Typed sample(const Token& texture, const Typed& place);
};

/// For `Names::write`: the components that an assignment writes, of a value that is `width` wide.
std::vector<std::size_t> assigned_parts(const Token& name, std::vector<std::size_t> parts, std::size_t width,
                                        const Typed& value);

/// Makes the code's assignments. The error reads "line 1, column 7: cause".
Result<void> apply_expression(std::string_view code, Names& names);

/// The value of arithmetic on constants, such as "2 * pi".
Result<float> evaluate_constant(std::string_view code);

}  // namespace mote
