// Serves one request from stdin. Its first line is `trace`, `measure`, `replay` or `draw`.
// tracer.h has the first three, and drawer.h the last.
#include <cstdio>
#include <cstdlib>

#include "drawer.h"
#include "tracer.h"

namespace grid_judge {

static Reader *current = nullptr;

Reader &reader() { return *current; }

void serve(void (*validate)()) {
    if (current) return;

    string request;
    char block[1 << 16];
    for (size_t count; (count = std::fread(block, 1, sizeof block, stdin)) > 0;) request.append(block, count);
    const string mode = request.substr(0, request.find('\n'));
    request.erase(0, mode.size() + 1);

    string reply;
    if (mode == "draw") {
        Drawer *drawer = new Drawer(validate);
        current = drawer;
        reply = drawer->serve(request);
    } else {
        Tracer *tracer = new Tracer(mode, request);
        current = tracer;
        reply = tracer->serve(validate);
    }
    std::fwrite(reply.data(), 1, reply.size(), stdout);
    std::fflush(stdout);
    std::_Exit(0);
}

} // namespace grid_judge
