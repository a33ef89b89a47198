#pragma once

#include <cstddef>
#include <functional>

namespace linkdoctor {

// Calls work(0) to work(count - 1) on a few threads, one for each `worth_a_thread` calls. Where no
// thread can be started, the caller does all the work.
void in_parallel(size_t count, size_t worth_a_thread, const std::function<void(size_t)>& work);

}  // namespace linkdoctor
