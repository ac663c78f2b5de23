#include "asset/grid_guess.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mote {
namespace {

constexpr int most_cells = 32;
constexpr int smallest_cell = 8;

/// How much a pixel shows, whether the sheet is transparent or painted on black.
double ink(const Pixel& pixel, bool opaque) {
    return opaque ? std::max({pixel.r, pixel.g, pixel.b}) : pixel.a;
}

/// The largest number of equal cells whose borders all fall in valleys of the ink along one axis.
int count_cells(const std::vector<double>& profile) {
    const auto length = static_cast<int>(profile.size());
    const auto at = [&](int i) { return profile[static_cast<std::size_t>(i)]; };
    int best = 1;
    for (int cells = 2; cells <= std::min(most_cells, length / smallest_cell); ++cells) {
        const auto edge = [&](int cell) { return static_cast<int>(std::lround(1.0 * cell * length / cells)); };
        const auto peak = [&](int cell) {
            return *std::max_element(profile.begin() + edge(cell), profile.begin() + edge(cell + 1));
        };
        double worst = 0;
        int empty = peak(0) == 0 ? 1 : 0;
        for (int cell = 1; cell < cells; ++cell) {
            empty += peak(cell) == 0 ? 1 : 0;
            const double border = std::min(at(edge(cell) - 1), at(edge(cell)));
            worst = std::max(worst, border / std::max(std::min(peak(cell - 1), peak(cell)), 1e-9));
        }
        if (worst < 0.25 && empty * 4 < cells) best = cells;
    }
    return best;
}

}  // namespace

Grid guess_grid(const Image& sheet) {
    const bool opaque = std::ranges::all_of(sheet.pixels, [](const Pixel& pixel) { return pixel.a > 250; });
    const double paper = opaque ? ink(sheet.at(0, 0), true) : 0;
    const auto shown = [&](int x, int y) { return std::max(std::abs(ink(sheet.at(x, y), opaque) - paper) - 2, 0.0); };
    std::vector<double> across(static_cast<std::size_t>(sheet.width));
    std::vector<double> down(static_cast<std::size_t>(sheet.height));
    for (int y = 0; y < sheet.height; ++y) {
        for (int x = 0; x < sheet.width; ++x) {
            across[static_cast<std::size_t>(x)] += shown(x, y);
            down[static_cast<std::size_t>(y)] += shown(x, y);
        }
    }
    Grid grid{count_cells(across), count_cells(down)};
    for (int y = 0; y < sheet.height; ++y) {
        for (int x = 0; x < sheet.width; ++x) {
            if (shown(x, y) > 0)
                grid.frames = std::max(
                    grid.frames, y * grid.rows / sheet.height * grid.columns + x * grid.columns / sheet.width + 1);
        }
    }
    return grid;
}

}  // namespace mote
