#include "graph/expression/tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "effect/text.h"

namespace mote {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
bool is_name_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c) ||
           static_cast<unsigned char>(c) > 127;
}

Token read_token(std::string_view rest, std::size_t offset) {
    constexpr std::array<std::string_view, 10> pairs = {"<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/="};
    Token token{Token::Kind::Symbol, rest.substr(0, 1), offset};
    if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
        std::string_view after = rest;
        if (!take_number(after, token.number) || token.number > 1e38)
            throw ExpressionError(token, "this number is out of range");
        token.kind = Token::Kind::Number;
        token.text = {rest.data(), after.data()};
    } else if (is_name_letter(rest[0])) {
        token.kind = Token::Kind::Name;
        token.text = {rest.begin(), std::ranges::find_if_not(rest, is_name_letter)};
    } else if (rest[0] == ';' || rest[0] == '\n') {
        token.kind = Token::Kind::EndOfStatement;
    } else if (std::ranges::count(pairs, rest.substr(0, 2)) > 0) {
        token.text = rest.substr(0, 2);
    } else if (std::string_view("+-*/%<>=!?:,.()").find(rest[0]) == std::string_view::npos) {
        throw ExpressionError(token, rest[0] == '^' ? "\"^\" is not an operator; use pow(a, b)"
                                                    : fmt::format("\"{}\" has no meaning here", token.text));
    }
    return token;
}

}  // namespace

std::vector<Token> tokenize(std::string_view code) {
    if (code.size() > longest_expression)
        throw ExpressionError({}, fmt::format("longer than the limit of {} characters", longest_expression));
    std::vector<Token> tokens;
    int depth = 0;
    for (std::size_t at = 0; at < code.size();) {
        const std::string_view rest = code.substr(at);
        const bool unfinished =
            depth > 0 || (!tokens.empty() && tokens.back().kind == Token::Kind::Symbol && tokens.back().text != ")");
        if (rest.starts_with("//")) {
            at += std::min(rest.find('\n'), rest.size());
        } else if (rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r' || (rest[0] == '\n' && unfinished)) {
            ++at;
        } else {
            tokens.push_back(read_token(rest, at));
            at += tokens.back().text.size();
            depth += rest[0] == '(' ? 1 : rest[0] == ')' ? -1 : 0;
        }
    }
    tokens.push_back({Token::Kind::End, "", code.size()});
    return tokens;
}

std::vector<Token> value_names(std::string_view code) {
    std::vector<Token> names;
    bool after_dot = false;
    for (std::size_t at = 0; at < code.size();) {
        const std::string_view rest = code.substr(at);
        Token token{Token::Kind::Symbol, rest.substr(0, rest.starts_with("//") ? rest.find('\n') : 1), at};
        try {
            if (is_name_letter(rest[0])) token = read_token(rest, at);
        } catch (const ExpressionError&) {
            token.kind = Token::Kind::Number;  // One that is out of range.
        }
        at += token.text.size();
        const std::size_t next = code.find_first_not_of(" \t", at);
        const bool is_called = next != std::string_view::npos && code[next] == '(';
        if (token.kind == Token::Kind::Name && !after_dot && !is_called) names.push_back(token);
        if (token.text != " ") after_dot = token.text == ".";
    }
    return names;
}

}  // namespace mote
