#include "parsers/input/storage/watched_file.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <map>
#include <mutex>
#include <system_error>
#include <utility>

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/parallel.h"

namespace etscope {

/// Which file is mapped where. There is one for the process, as there is one handler of SIGBUS.
class InputMappings {
public:
    static InputMappings& all() {
        static InputMappings mappings;
        return mappings;
    }

    void add(const std::uint8_t* start, std::shared_ptr<WatchedFile> file) {
        const std::lock_guard lock(mutex_);
        files_[start] = std::move(file);
    }

    void remove(const std::uint8_t* start) {
        const std::lock_guard lock(mutex_);
        files_.extract(start).mapped()->lease_.reset();
    }

    void freeze(Bytes bytes) {
        const Page page = pageAt(bytes.data());
        if (page.file == nullptr || bytes.empty() || page.file->lease_) {
            return;
        }
        const std::size_t wanted = static_cast<std::size_t>(bytes.data() - page.start) + bytes.size();
        // The rest of the last page is replaced too.
        const std::size_t size = std::min<std::uint64_t>((wanted + pageBytes_ - 1) / pageBytes_ * pageBytes_,
                                                         page.file->size() - page.offset);
        page.file->requireUnchanged();
        OpenFile file = OpenFile::existing(page.file->path_);
        // Copying a long dump would add a third to the time that it takes to open.
        constexpr std::size_t kLeastLeasedBytes = std::size_t{4} << 20;
        if (size >= kLeastLeasedBytes && file.holdOffWriters()) {
            page.file->lease_.emplace(std::move(file));
            return page.file->requireUnchanged();
        }
        if (!makeBlank(page.start, size)) {
            throw std::system_error(errno, std::generic_category());
        }
        constexpr std::size_t kBytesPerStep = 32;
        forEachPart(size / kBytesPerStep + 1, 1, [&](std::size_t begin, std::size_t end) {
            const std::size_t from = begin * kBytesPerStep;
            file.readAt(page.offset + from,
                        {page.start + from, page.start + std::min(end * kBytesPerStep, size)});
        });
        page.file->requireUnchanged();
    }

private:
    struct Page {
        /// Null outside the mappings. It lives as long as its mapping.
        WatchedFile* file = nullptr;
        std::uint8_t* start = nullptr;
        std::uint64_t offset = 0;
    };

    InputMappings() {
        struct sigaction action {};
        action.sa_flags = SA_SIGINFO;
        action.sa_sigaction = [](int /*signal*/, siginfo_t* info, void* /*context*/) {
            all().onBusError(*info);
        };
        ::sigaction(SIGBUS, &action, &earlierAction_);
    }

    /// It may lock: it runs on the thread that read the page, and none reads one while it holds the lock.
    void onBusError(const siginfo_t& info) {
        const Page page =
            info.si_code == BUS_ADRERR ? pageAt(static_cast<std::uint8_t*>(info.si_addr)) : Page();
        if (page.file != nullptr && makeBlank(page.start, pageBytes_)) {
            page.file->lostPage_ = true;
            return;
        }
        ::sigaction(SIGBUS, &earlierAction_, nullptr);
        ::raise(SIGBUS);
    }

    Page pageAt(const std::uint8_t* address) {
        const std::lock_guard lock(mutex_);
        const auto entry = files_.lower_bound(address);
        if (entry == files_.end()) {
            return {};
        }
        const std::uint64_t offset =
            reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(entry->first);
        const std::uint64_t start = offset - offset % pageBytes_;
        return offset < entry->second->size()
                   ? Page{entry->second.get(), const_cast<std::uint8_t*>(entry->first) + start, start}
                   : Page();
    }

    static bool makeBlank(std::uint8_t* start, std::size_t size) {
        return ::mmap(start, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) !=
               MAP_FAILED;
    }

    const std::size_t pageBytes_ = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    struct sigaction earlierAction_ {};
    std::mutex mutex_;
    /// By the mapping's start, highest first.
    std::map<const std::uint8_t*, std::shared_ptr<WatchedFile>, std::greater<>> files_;
};

WatchedFile::Version WatchedFile::currentVersion() const {
    struct stat status {};
    if (::stat(path_.c_str(), &status) != 0) {
        return {};
    }
    std::error_code gone;
    return {status.st_ino, static_cast<std::uint64_t>(status.st_size),
            std::filesystem::last_write_time(path_, gone)};
}

SharedBytes WatchedFile::map(const OpenFile& file) {
    const SharedBytes mapped = file.map(size());
    if (mapped.bytes.empty()) {
        return {.source = shared_from_this()};
    }
    InputMappings::all().add(mapped.bytes.data(), shared_from_this());
    // The entry goes before the pages do, since another mapping may take their place at once.
    const std::shared_ptr<const void> owner(
        mapped.bytes.data(),
        [pages = mapped.owner](const std::uint8_t* start) { InputMappings::all().remove(start); });
    return {mapped.bytes, owner, shared_from_this()};
}

void freeze(Bytes bytes) {
    InputMappings::all().freeze(bytes);
}

}  // namespace etscope
