#include "platform/threads.h"

#include <omp.h>

namespace mote {

Threads make_threads(int count) {
    return {count > 0 ? count : omp_get_num_procs(), [](int jobs, const std::function<void(int)>& job) {
#pragma omp parallel for num_threads(jobs)
                for (int i = 0; i < jobs; ++i) job(i);
            }};
}

}  // namespace mote
