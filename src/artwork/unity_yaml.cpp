#include "artwork/unity_yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "effect/text.h"

namespace mote {
namespace {

/// Unity writes no aliases, and they are left empty, so a small file cannot stand for a vast one.
class TreeBuilder final : public YAML::EventHandler {
public:
    Tree root;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override { scalar(mark, ""); }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override { scalar(mark, ""); }
    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  const std::string& value) override {
        scalar(mark, value);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                         YAML::EmitterStyle::value /*style*/) override {
        open(mark, false);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                    YAML::EmitterStyle::value /*style*/) override {
        open(mark, true);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Open {
        bool is_mapping = false;
        Tree tree{};
        std::optional<std::string> key{};
    };

    void count(const YAML::Mark& mark) {
        if (++values_ > most_tree_values)
            throw YAML::ParserException(mark, fmt::format("more than the limit of {} values", most_tree_values));
    }

    void scalar(const YAML::Mark& mark, const std::string& text) {
        count(mark);
        put({text});
    }

    void open(const YAML::Mark& mark, bool is_mapping) {
        count(mark);
        if (std::ssize(open_) == deepest_tree)
            throw YAML::ParserException(mark, fmt::format("nested more than the limit of {} deep", deepest_tree));
        open_.push_back({is_mapping});
    }

    void close() {
        Tree done = std::move(open_.back().tree);
        open_.pop_back();
        put(std::move(done));
    }

    void put(Tree value) {
        if (open_.empty()) {
            root = std::move(value);
        } else if (Open& top = open_.back(); !top.is_mapping) {
            top.tree.items.push_back(std::move(value));
        } else if (top.key) {
            top.tree.add(*top.key, std::move(value));
            top.key.reset();
        } else {
            top.key = std::move(value.text);
        }
    }

    std::vector<Open> open_;
    std::size_t values_ = 0;
};

}  // namespace

tl::expected<Tree, Diagnostic> parse_yaml(std::string_view text, int first_line) try {
    std::istringstream stream{std::string(text)};
    TreeBuilder builder;
    YAML::Parser(stream).HandleNextDocument(builder);
    return std::move(builder.root);
} catch (const YAML::Exception& error) {
    return tl::unexpected(Diagnostic{Severity::Error, "", "the YAML is truncated or damaged: " + valid_utf8(error.msg),
                                     first_line + error.mark.line, error.mark.column + 1});
}

std::vector<UnityDocument> unity_documents(std::string_view text) {
    constexpr std::string_view opening = "\n--- !u!";
    std::vector<UnityDocument> documents;
    int line = 2;
    for (std::size_t counted = 0, at = text.find(opening); at != std::string_view::npos;) {
        const std::size_t body = std::min(text.find('\n', at + 1), text.size());
        const std::size_t end = text.find(opening, body);
        line += static_cast<int>(std::ranges::count(text.substr(counted, body - counted), '\n'));
        counted = body;
        const std::string heading(text.substr(at + opening.size(), body - at - opening.size()));
        documents.push_back({static_cast<int>(Tree{heading}.id()), Tree{heading.substr(heading.find('&') + 1)}.id(),
                             heading.find("stripped") != std::string::npos,
                             text.substr(body, std::min(end, text.size()) + 1 - body), line - 1});
        at = end;
    }
    return documents;
}

std::string name_of_slice(const Tree& importer, std::int64_t id) {
    for (const Tree& slice : importer["spriteSheet"]["sprites"].items) {
        if (slice["internalID"].id() == id) return slice["name"].text;
    }
    return importer["fileIDToRecycleName"][std::to_string(id)].text;
}

}  // namespace mote
