#include "artwork/tree.h"

#include <algorithm>
#include <charconv>

#include "effect/fields.h"
#include "effect/text.h"

namespace mote {
namespace {

const Tree absent_tree;

}  // namespace

bool read_tree_number(std::string_view text, double& number) {
    if (text == "Infinity" || text == "inf") text = "1e9";
    if (text == "-Infinity" || text == "-inf" || text == "inf_neg") text = "-1e9";
    if (text == "NaN" || text == "nan" || text == "false") text = "0";
    if (text == "true") text = "1";
    double read = 0;
    if (!take_number(text, read) || !text.empty()) return false;
    // Editors leave crumbs such as 2e-12 where a slider was put back to 0.
    number = std::abs(read) < 1e-9 ? 0 : std::clamp(read, -largest_number, largest_number);
    return true;
}

const Tree& Tree::operator[](std::string_view key) const {
    for (std::size_t i = keys.size(); i-- > 0;) {
        if (keys[i] == key) return items[i];
    }
    return absent_tree;
}

const Tree& Tree::at(std::size_t index) const {
    return index < items.size() ? items[index] : absent_tree;
}

bool Tree::exists() const {
    return this != &absent_tree;
}

double Tree::number(double otherwise) const {
    read_tree_number(text, otherwise);
    return otherwise;
}

std::int64_t Tree::id() const {
    std::int64_t value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

glm::dvec4 Tree::parts(glm::dvec4 otherwise) const {
    for (std::size_t i = 0; i < 4; ++i) {
        double& part = otherwise[static_cast<int>(i)];
        part = i < numbers.size() ? numbers[i] : (*this)[{&"xyzw"[i], 1}].number((*this)[{&"rgba"[i], 1}].number(part));
    }
    return otherwise;
}

Tree& Tree::add(std::string key, Tree value) {
    keys.resize(items.size());
    keys.push_back(std::move(key));
    return items.emplace_back(std::move(value));
}

}  // namespace mote
