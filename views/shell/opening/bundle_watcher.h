#pragma once

#include <QObject>
#include <QString>
#include <QTimer>
#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include "views/state/request.h"

namespace etscope {

/// Some files and folders as they were at one moment.
struct BundleStamps {
    std::vector<std::filesystem::path> paths;
    /// The time and size of each file among them, and of each in their folders that is named like a bundle's.
    std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>> files;

    /// Looks at the disk. A file that is known already keeps its stamp.
    void add(const std::filesystem::path& path);
};

/// Tells when loading a bundle again would read something else. It polls, since Qt's watcher loses a file
/// that is removed and written again, and cannot name one whose path is not UTF-8.
class BundleWatcher : public QObject {
    Q_OBJECT

public:
    /// The disk may be slow, so it is looked at on `worker`.
    explicit BundleWatcher(Worker& worker);

    /// In place of those before.
    void watch(BundleStamps stamps);
    /// What `writer` does to `file` until it ends is no news.
    void expectWrite(const Request& writer, const std::filesystem::path& file);

signals:
    /// A file was written, replaced or removed, or one with a name like a bundle's has come into a folder.
    void changed(const QString& path, bool isGone);

private:
    void poll();
    void compareWith(BundleStamps now);

    BundleStamps stamps_;
    int writers_ = 0;
    /// Since the last look.
    std::vector<std::filesystem::path> written_;
    QTimer timer_;
    Request request_;
};

}  // namespace etscope
