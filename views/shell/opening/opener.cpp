#include "views/shell/opening/opener.h"

#include <QDir>
#include <QInputDialog>
#include <utility>

#include "model/queries/time/workload.h"
#include "model/store/carry_assignments.h"
#include "views/shell/opening/bundle_memory.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

QStringList absolutePaths(QStringList paths) {
    for (QString& path : paths) {
        std::error_code noSuchPath;
        path = QDir::cleanPath(pathText(std::filesystem::absolute(toPath(path), noSuchPath)));
    }
    paths.removeDuplicates();
    return paths;
}

/// What the files state about their ticks, unless the user has said more.
TimeScale combinedScale(const TimeScale& stated, const TimeScale& users) {
    // Only a saved session states a unit.
    return (users.statesTick() ? users : stated).shownIn(stated.unit ? stated.unit : users.unit);
}

}  // namespace

Opener::Opener(WindowState& windowState, LoadFunction load, QWidget* window)
    : windowState_(windowState), load_(std::move(load)), window_(window) {
    connect(&request_, &Request::failed, this, &Opener::explainFailure);
    // Queued, so that it comes after the result and the window does not flicker in between.
    connect(&request_, &Request::ended, this, &Opener::loadingChanged, Qt::QueuedConnection);
    for (const BundleWatcher* watcher : {&watcher_, &baselineWatcher_}) {
        connect(watcher, &BundleWatcher::changed, this, &Opener::changedOnDisk);
    }
    connect(&windowState, &WindowState::profileChanged, this, [this] {
        if (windowState_.isOpen() && windowState_.timeScale() != opened_.scale) {
            opened_.scale = windowState_.timeScale();
            rememberTimeScale(opened_.paths, opened_.scale);
        }
    });
}

void Opener::open(const QStringList& paths) {
    openPair({}, paths);
}

void Opener::openPair(const QStringList& baseline, const QStringList& paths) {
    const QStringList absolute = absolutePaths(paths);
    load({.paths = absolute, .scale = rememberedTimeScale(absolute), .thenBaseline = baseline});
}

void Opener::add(const QStringList& paths) {
    if (!windowState_.isOpen()) {
        open(paths);
    } else if (!paths.empty()) {
        load({Purpose::Add, absolutePaths(opened_.paths + paths), opened_.chosen, opened_.scale});
    }
}

void Opener::openBaseline(const QStringList& paths) {
    const QStringList absolute = absolutePaths(paths);
    load({Purpose::Baseline, absolute, {}, rememberedTimeScale(absolute)});
}

void Opener::reload() {
    load({Purpose::Reload, opened_.paths, opened_.chosen, opened_.scale});
}

void Opener::close() {
    request_.cancel();
    pending_ = {};
    opened_ = {};
    baseline_ = {};
    windowState_.setProfile(nullptr, {});
    windowState_.setBaseline(nullptr, {});
    watcher_.watch({});
    baselineWatcher_.watch({});
}

void Opener::expectWrite(const Request& writer, const QString& path) {
    watcher_.expectWrite(writer, toPath(path));
}

void Opener::load(Order order) {
    if (order.paths.empty()) {
        return;
    }
    request_.cancel();
    pending_ = std::move(order);
    LoadRequest files{.chosen = pending_.chosen};
    for (const QString& path : std::as_const(pending_.paths)) {
        files.paths.push_back(toPath(path));
    }
    const std::shared_ptr<const Blocks> before =
        pending_.continuesWhatIsOpen() ? windowState_.snapshot().blocks : nullptr;
    request_.start(
        [load = load_, files, before, scale = pending_.scale](const Progress& progress) {
            const auto start = std::chrono::steady_clock::now();
            // Before they are read, so that a change during the load is told too.
            BundleStamps stamps;
            for (const std::filesystem::path& path : files.paths) {
                stamps.add(path);
            }
            const std::shared_ptr<Profile> profile = load(files, progress);
            for (const std::string& input : profile->catalog().inputPaths) {
                stamps.add(input);
            }
            profile->setTimeScale(combinedScale(profile->timeScale(), scale));
            const bool lostAssignments = before && !carryAssignments(*before, *profile);
            // Reads the events of every method now, so that choosing one never has to.
            measure(*profile, {}, progress);
            return Loaded{profile, Snapshot::of(*profile), std::chrono::steady_clock::now() - start,
                          lostAssignments, std::move(stamps)};
        },
        [this](Loaded loaded) {
            pending_.isBaseline() ? finishBaseline(std::move(loaded)) : finish(std::move(loaded));
        });
    emit windowState_.taskStarted(&request_, tr("Opening %1").arg(bundleTitle(pending_.paths)));
    emit loadingChanged();
}

void Opener::finishBaseline(Loaded loaded) {
    baseline_ = pending_;
    baselineWatcher_.watch(std::move(loaded.stamps));
    windowState_.setBaseline(std::move(loaded.profile), std::move(loaded.snapshot));
    if (baseline_.purpose == Purpose::Baseline) {
        emit windowState_.baselineChosen();
        windowState_.showPage("compare");
    }
}

void Opener::finish(Loaded loaded) {
    const Filter before = windowState_.filter();
    const bool keepsRuns =
        windowState_.isOpen() && keepsBlocks(windowState_.blocks(), *loaded.snapshot.blocks);
    opened_ = pending_;
    opened_.scale = loaded.snapshot.scale;
    loadTime_ = loaded.took;
    noteRecentBundle(opened_.paths);
    windowState_.setProfile(std::move(loaded.profile), std::move(loaded.snapshot));
    if (windowState_.page() == "overview" && !windowState_.catalog().has(FileKind::Dump)) {
        // It is all times, whereas operators are listed without them too.
        windowState_.replacePage("operators");
    }
    if (opened_.continuesWhatIsOpen()) {
        windowState_.editFilter([&](Filter& filter) {
            const std::optional<std::string> method = filter.method;
            filter = before;
            filter.method = method;
            filter.runs = keepsRuns ? before.runs : std::nullopt;
        });
    }
    watcher_.watch(std::move(loaded.stamps));
    if (opened_.purpose == Purpose::Reload) {
        load({Purpose::BaselineAgain, baseline_.paths, baseline_.chosen, baseline_.scale});
    }
    openBaseline(std::exchange(opened_.thenBaseline, {}));
    // Last, since a task that starts takes the banner away.
    if (loaded.lostAssignments) {
        emit windowState_.failed(
            tr("Some runs that you had assigned to a method have changed, or no longer fit it. Assign them "
               "again on the Methods page."));
    }
}

void Opener::explainFailure(const QString& message, const std::exception_ptr& cause) {
    try {
        std::rethrow_exception(cause);
    } catch (const ChoiceNeeded& choice) {
        askToChoose(choice.candidates());
    } catch (const std::exception& /*error*/) {
        emit failed(message);
    }
}

void Opener::askToChoose(const std::vector<std::string>& candidates) {
    QStringList names;
    for (const std::string& candidate : candidates) {
        names += toQString(candidate);
    }
    auto* dialog = new QInputDialog(window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Choose a File"));
    dialog->setLabelText(tr("Only one of these files can be used. Which one belongs to the model that ran?"));
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(names);
    dialog->setOkButtonText(tr("Open"));
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, order = pending_, names, candidates](const QString& name) {
                Order answered = order;
                answered.chosen.push_back(candidates.at(names.indexOf(name)));
                load(std::move(answered));
            });
    dialog->open();
}

}  // namespace etscope
