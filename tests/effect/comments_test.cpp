#include <random>

#include "support.h"

namespace mote {
namespace {

const std::string commented = json(R"(// Licence.
{"version": 1, "name": "a // b /* c",
  "seed": 4, // Lucky.
  "emitters": [
    // {"name": "old", "life": 3},
    {"name": "sparks", /* Tuned. */ "life": 2,
     // Heavy.
     "gravity": 1, "updaters": [{"type": "wind"}, /* Churns. */
       // Keep it last.
       {"type": "turbulence"}]},
    {"name": "smoke", "size": 2
     // "drag": 1
    }
  ]
} // The end.)");

Effect commented_effect() {
    Diagnostics diagnostics;
    return read_preset(commented, diagnostics).value_or(Effect{});
}

TEST(Comments, EachStaysByItsKey) {
    const std::string saved = write_preset(commented_effect(), commented);
    for (const char* part :
         {"// Licence.\n{", "\"seed\": 4, // Lucky.\n",
          "\"life\": 3},\n    {\n      \"name\": \"sparks\", /* Tuned. */", "// Heavy.\n      \"gravity\"",
          "\"size\": 2\n      // \"drag\": 1\n    }", "}\n// The end.\n"})
        EXPECT_THAT(saved, HasSubstr(part));
    EXPECT_EQ(write_preset(commented_effect(), saved), saved);
}

TEST(Comments, TheyFollowWhatMovesAndGoToTheTopWhenItHasGone) {
    Effect effect = commented_effect();
    effect.emitters[0].name = "embers";
    std::swap(effect.emitters[0].updaters[0], effect.emitters[0].updaters[1]);
    std::swap(effect.emitters[0], effect.emitters[1]);
    effect.seed = 0;
    std::string saved = write_preset(effect, commented);
    EXPECT_THAT(saved, testing::StartsWith("// Licence.\n// Lucky.\n{"));
    EXPECT_THAT(saved, HasSubstr("\"embers\", /* Tuned. */"));
    EXPECT_THAT(saved, HasSubstr("// Keep it last.\n        { \"type\": \"turbulence\" },"));

    effect.emitters.pop_back();
    saved = write_preset(effect, saved);
    EXPECT_THAT(saved.substr(0, saved.find("\n{")),
                testing::AllOf(HasSubstr("\"old\""), HasSubstr("Heavy"), HasSubstr("Churns")));
}

TEST(Comments, NoneIsLostWhereverItStands) {
    const std::string plain = read_file(Path(MOTE_ROOT) / "tests/frozen/every_key_11.mote.json").value();
    Diagnostics diagnostics;
    const Effect effect = read_preset(plain, diagnostics).value_or(Effect{});
    std::mt19937 random(1);
    for (int round = 0; round < 50; ++round) {
        std::string text;
        int count = 0;
        for (bool quoted = false; const char letter : plain) {
            quoted ^= letter == '"';
            text += letter;
            if (quoted || std::string_view("{}[],:\"").find(letter) == std::string_view::npos || random() % 3 != 0)
                continue;
            text += fmt::format(fmt::runtime(random() % 2 == 0 ? "// <{}> \"\r\n" : "/* <{}>\n // */"), count++);
        }
        const std::string saved = write_preset(effect, text);
        for (int i = 0; i < count; ++i) ASSERT_THAT(saved, HasSubstr(fmt::format("<{}>", i)));
        ASSERT_TRUE(read_preset(saved, diagnostics) == effect) << saved;
        ASSERT_EQ(write_preset(effect, saved), saved);
    }
}

}  // namespace
}  // namespace mote
