#include "model/base/parallel.h"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

#include "model/base/task.h"

namespace etscope {

void forEachPart(std::size_t count, std::size_t stepsPerItem,
                 const std::function<void(std::size_t begin, std::size_t end)>& work) {
    constexpr std::size_t kStepsPerThread = 100'000;
    const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    const std::size_t parts = std::clamp<std::size_t>(count * stepsPerItem / kStepsPerThread, 1, cores);
    std::vector<std::future<void>> others;
    for (std::size_t part = 1; part < parts; ++part) {
        others.push_back(startTask([&, part] { work(count * part / parts, count * (part + 1) / parts); }));
    }
    work(0, count / parts);
    for (std::future<void>& other : others) {
        other.get();
    }
}

void forEachIndex(std::size_t count, std::size_t stepsPerItem, const std::function<void(std::size_t)>& work) {
    forEachPart(count, stepsPerItem, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            work(index);
        }
    });
}

}  // namespace etscope
