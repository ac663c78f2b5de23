#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

inline constexpr std::size_t longest_expression = 16384;

struct Token {
    enum class Kind { Name, Number, Symbol, EndOfStatement, End };

    Kind kind = Kind::End;
    std::string_view text{};
    std::size_t offset = 0;
    double number = 0;
};

class ExpressionError : public std::runtime_error {
public:
    ExpressionError(const Token& token, const std::string& cause) : std::runtime_error(cause), offset(token.offset) {}

    std::size_t offset;
};

/// The last token is always `End`. A new line ends a statement, unless it is within brackets or follows an operator.
std::vector<Token> tokenize(std::string_view code);

/// The names of values that the code reads or assigns: not those of functions or components. It need not compile.
std::vector<Token> value_names(std::string_view code);

}  // namespace mote
