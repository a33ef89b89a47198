#include "common/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace linkdoctor {

void in_parallel(size_t count, size_t worth_a_thread, const std::function<void(size_t)>& work) {
  constexpr size_t most_threads = 8;
  std::atomic<size_t> next = 0;
  const auto take_work = [&] {
    for (size_t i = next++; i < count; i = next++) work(i);
  };
  const size_t threads =
      std::min({size_t{std::thread::hardware_concurrency()}, most_threads, count / worth_a_thread});
  std::vector<std::future<void>> others;
  // The default policy defers a task for which no thread can be started.
  for (size_t i = 1; i < threads; ++i) others.push_back(std::async(take_work));
  take_work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace linkdoctor
