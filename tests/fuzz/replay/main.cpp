#include <cstdint>
#include <span>

#include "asset/files.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
    for (const char* path : std::span(argv + 1, argv + argc)) {
        const mote::Result<std::string> bytes = mote::read_file(path);
        if (!bytes) return 1;
        LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
    }
    return argc > 1 ? 0 : 1;
}
