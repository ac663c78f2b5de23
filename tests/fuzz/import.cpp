// The content decides the format, so the seeds decide which importer is exercised.
#include "convert/import.h"

#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (const auto imported = mote::import_preset("input", {}, mote::files_around(data, size)))
        mote::exercise(imported->effect);
    return 0;
}
