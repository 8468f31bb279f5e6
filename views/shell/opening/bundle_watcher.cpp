#include "views/shell/opening/bundle_watcher.h"

#include <algorithm>
#include <chrono>

#include "model/base/file_name.h"
#include "views/widgets/text.h"

namespace etscope {

void BundleStamps::add(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    const auto stamp = [this](const fs::path& file) {
        if (std::error_code gone; fs::is_regular_file(file, gone)) {
            files.try_emplace(file, fs::last_write_time(file, gone), fs::file_size(file, gone));
        }
    };
    paths.push_back(path);
    stamp(path);
    std::error_code noFolder;
    for (fs::directory_iterator entry(path, noFolder); entry != fs::directory_iterator();
         entry.increment(noFolder)) {
        if (const std::string name = entry->path().filename().string();
            namedLikeOurs(name) || namedLikeDebugBuffer(name)) {
            stamp(entry->path());
        }
    }
}

BundleWatcher::BundleWatcher(Worker& worker) : request_(worker) {
    timer_.callOnTimeout(this, &BundleWatcher::poll);
}

void BundleWatcher::watch(BundleStamps stamps) {
    request_.cancel();
    stamps_ = std::move(stamps);
    stamps_.paths.empty() ? timer_.stop() : timer_.start(std::chrono::milliseconds(500));
}

void BundleWatcher::expectWrite(const Request& writer, const std::filesystem::path& file) {
    request_.cancel();
    ++writers_;
    connect(&writer, &Request::ended, this, [this, file] {
        --writers_;
        written_.push_back(file);
        poll();
    });
}

void BundleWatcher::poll() {
    if (writers_ > 0 || request_.isPending()) {
        return;
    }
    request_.start(
        [paths = stamps_.paths](const Progress& progress) {
            BundleStamps now;
            for (const std::filesystem::path& path : paths) {
                progress.stopIfCancelled();
                now.add(path);
            }
            return now;
        },
        [this](BundleStamps now) { compareWith(std::move(now)); });
}

void BundleWatcher::compareWith(BundleStamps now) {
    decltype(now.files) differing;
    std::ranges::set_symmetric_difference(stamps_.files, now.files,
                                          std::inserter(differing, differing.end()));
    for (const std::filesystem::path& file : std::exchange(written_, {})) {
        std::erase_if(differing, [&](const auto& other) {
            std::error_code gone;
            return std::filesystem::equivalent(file, other.first, gone);
        });
    }
    stamps_ = std::move(now);
    if (!differing.empty()) {
        const std::filesystem::path& file = differing.begin()->first;
        emit changed(pathText(file), !stamps_.files.contains(file));
    }
}

}  // namespace etscope
