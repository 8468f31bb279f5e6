#pragma once

#include <QObject>
#include <QStringList>
#include <chrono>
#include <functional>
#include <memory>

#include "model/loading/load.h"
#include "views/shell/opening/bundle_watcher.h"
#include "views/state/window_state.h"

namespace etscope {

/// Reads files on a thread of its own. What is open stays open, and usable, until the new files have loaded.
class Opener : public QObject {
    Q_OBJECT

public:
    /// Questions to the user are shown over `window`.
    Opener(WindowState& windowState, LoadFunction load, QWidget* window);

    /// These do nothing when given no paths.
    void open(const QStringList& paths);
    void add(const QStringList& paths);
    /// Opens the profile that the window state's is compared with.
    void openBaseline(const QStringList& paths);
    /// Opens `paths`, and once they have loaded the baseline.
    void openPair(const QStringList& baseline, const QStringList& paths);
    /// What is open, and then the baseline.
    void reload();
    /// Repeats the load that failed.
    void retry() { load(pending_); }
    void close();
    /// What `writer` does to `path` is no reason to offer a reload.
    void expectWrite(const Request& writer, const QString& path);

    /// What is open.
    const QStringList& paths() const { return opened_.paths; }
    std::chrono::nanoseconds loadTime() const { return loadTime_; }
    bool isLoading() const { return request_.isPending(); }
    bool isIdle() const { return worker_.isIdle(); }

signals:
    /// isLoading() may have changed.
    void loadingChanged();
    /// What was open stays open.
    void failed(const QString& message);
    void changedOnDisk(const QString& path, bool isGone);

private:
    enum class Purpose { Open, Add, Reload, Baseline, BaselineAgain };

    struct Order {
        Purpose purpose = Purpose::Open;
        QStringList paths;
        std::vector<std::string> chosen;
        TimeScale scale;
        QStringList thenBaseline;

        bool continuesWhatIsOpen() const { return purpose == Purpose::Add || purpose == Purpose::Reload; }
        bool isBaseline() const { return purpose == Purpose::Baseline || purpose == Purpose::BaselineAgain; }
    };

    struct Loaded {
        std::shared_ptr<Profile> profile;
        Snapshot snapshot;
        std::chrono::nanoseconds took;
        bool lostAssignments = false;
        BundleStamps stamps;
    };

    void load(Order order);
    void finish(Loaded loaded);
    void finishBaseline(Loaded loaded);
    void explainFailure(const QString& message, const std::exception_ptr& cause);
    void askToChoose(const std::vector<std::string>& candidates);

    WindowState& windowState_;
    LoadFunction load_;
    QWidget* window_;
    Order pending_;
    Order opened_;
    Order baseline_;
    std::chrono::nanoseconds loadTime_{};
    Worker worker_;
    Request request_{worker_};
    BundleWatcher watcher_{worker_};
    BundleWatcher baselineWatcher_{worker_};
};

}  // namespace etscope
