#include "editor/panels/panels.h"

namespace mote {

void draw_history(Document& document) {
    for (std::size_t i = document.steps().size(); i-- > 0;) {
        const Named id(i);
        if (list_item(document.steps()[i].name, i == document.current(), 0,
                      i > document.current() ? color::dim : color::text))
            document.go_to(i);
    }
}

}  // namespace mote
