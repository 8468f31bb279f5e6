// Drives the real window offscreen at 1920x1080.
//   start [BUNDLE]  quits once the window, or the bundle's Overview, has been painted
//   use BUNDLE      prints how long each kind of interaction takes, on each page or on $ETSCOPE_PAGE
//   graph BUNDLE    the same for the Graph page
#include <QApplication>
#include <QCheckBox>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QSettings>
#include <QTemporaryDir>
#include <QThread>
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include <fmt/format.h>

#include "model/base/heap.h"
#include "parsers/loader.h"
#include "views/pages/graph/graph_chart.h"
#include "views/pages/registry.h"
#include "views/pages/timeline/timeline_chart.h"
#include "views/shell/main_window.h"
#include "views/table/report_view.h"
#include "views/theme/appearance.h"

namespace etscope::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Times each event that the loop delivers, since input waits for as long as one takes.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        const auto start = Clock::now();
        const bool handled = QApplication::notify(receiver, event);
        if (QThread::currentThread() == thread()) {
            longestEvent = std::max<Milliseconds>(longestEvent, Clock::now() - start);
            ++delivered;
        }
        return handled;
    }

    Milliseconds longestEvent{};
    std::size_t delivered = 0;
};

class WindowBenchmark {
public:
    explicit WindowBenchmark(TimedApplication& application) : application_(application) {
        window_.resize(1920, 1080);
    }

    void start(const QStringList& paths) {
        window_.opener().open(paths);
        window_.show();
        settle();
        if (!paths.empty() && !windowState().isOpen()) {
            throw Error("the bundle did not open");
        }
    }

    void use(const QStringList& paths) {
        start({});
        measure("opening", 1, [&](int) { start(paths); });
        for (const PageEntry& page : allPages()) {
            const std::string id(page.id);
            if (qEnvironmentVariable("ETSCOPE_PAGE", id.c_str()) == id.c_str()) {
                measure(id + ": first showing", 1, [&](int) { windowState().showPage(id); });
                changeEverything(id);
                changeEverythingFolded(id);
            }
        }
        windowState().showPage("timeline");
        settle();
        auto* timeline = window_.findChild<TimelineChart*>();
        for (const auto& [name, key] :
             {std::pair{"zooming in", Qt::Key_W}, {"panning", Qt::Key_D}, {"zooming out", Qt::Key_S}}) {
            QKeyEvent press(QEvent::KeyPress, key, Qt::NoModifier);
            measure(fmt::format("timeline: a frame while {}", name), 50,
                    [&](int) { QApplication::sendEvent(timeline, &press); });
        }
    }

    void graph(const QStringList& paths) {
        start(paths);
        measure("graph: the first picture", 1, [&](int) { windowState().showPage("graph"); });
        auto* chart = window_.findChild<GraphChart*>();
        measure("graph: opening a module", 12, [&](int) {
            const auto& boxes = chart->picture()->boxes;
            if (const auto box = std::ranges::find(boxes, BoxKind::Closed, &Box::kind); box != boxes.end()) {
                emit chart->toggled(*box->key.group);
            }
        });
        for (const auto& [name, key] : {std::pair{"panning", Qt::Key_PageDown},
                                        {"zooming out", Qt::Key_S},
                                        {"zooming in", Qt::Key_W}}) {
            QKeyEvent press(QEvent::KeyPress, key, Qt::NoModifier);
            measure(fmt::format("graph: a frame while {}", name), key == Qt::Key_PageDown ? 3 : 16,
                    [&](int) { QApplication::sendEvent(chart, &press); });
        }
    }

private:
    WindowState& windowState() { return window_.windowState(); }

    void changeEverything(std::string_view page) {
        const std::vector<std::string> methods = windowState().snapshot().methods;
        if (methods.size() > 1) {
            measure(fmt::format("{}: another method", page), 3 * static_cast<int>(methods.size()),
                    [&](int round) { windowState().chooseMethod(methods[(round + 1) % methods.size()]); });
        }
        measure(fmt::format("{}: another text filter", page), 6, [&](int round) {
            // Many rows of each case have that word, and taking it away brings all rows back.
            windowState().editFilter([&](Filter& filter) { filter.text = round % 2 == 0 ? "layers" : ""; });
        });
        measure(fmt::format("{}: another range of runs", page), 5, [&](int round) {
            const std::size_t blocks = windowState().blocks().size();
            const BlockSet nearlyAll(BlockId((4 - round) * (blocks / 100 + 1)), BlockId(blocks - 1));
            windowState().editFilter([&](Filter& filter) { filter.runs = nearlyAll; });
        });
        const auto tables = window_.findChildren<ReportView*>();
        if (const auto table = std::ranges::find_if(tables, &QWidget::isVisible); table != tables.end()) {
            measure(fmt::format("{}: another sort", page), 6,
                    [&](int round) { (*table)->sortByColumn(round, Qt::AscendingOrder); });
        }
    }

    /// For the pages that can fold repeated layers.
    void changeEverythingFolded(const std::string& page) {
        const auto boxes = window_.findChildren<QCheckBox*>(QRegularExpression("^fold"));
        if (const auto box = std::ranges::find_if(boxes, &QWidget::isVisible); box != boxes.end()) {
            measure(page + ": folding layers", 1, [&](int) { (*box)->click(); });
            changeEverything(page + ", folded");
            measure(page + ": unfolding layers", 1, [&](int) { (*box)->click(); });
        }
    }

    /// Until every answer has arrived and been painted.
    void settle() {
        while (true) {
            const std::size_t before = application_.delivered;
            QApplication::processEvents();
            if (application_.delivered != before) {
                continue;
            }
            if (windowState().isIdle() && window_.opener().isIdle()) {
                return;
            }
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
    }

    void measure(const std::string& name, int rounds, const std::function<void(int)>& act) {
        std::vector<Milliseconds> times;
        application_.longestEvent = {};
        for (int round = 0; round < rounds; ++round) {
            const auto start = Clock::now();
            act(round);
            application_.longestEvent = std::max<Milliseconds>(
                application_.longestEvent, rounds > 1 ? Clock::now() - start : Clock::duration());
            settle();
            times.emplace_back(Clock::now() - start);
        }
        std::ranges::sort(times);
        fmt::print("  {:<42}{:>10.1f} ms{:>8.1f} ms  loop blocked for {:.1f} ms at most\n", name,
                   times[times.size() / 2].count(), times.back().count(), application_.longestEvent.count());
    }

    TimedApplication& application_;
    MainWindow window_{loadProfile, {}};
};

}  // namespace
}  // namespace etscope::bench

int main(int argc, char** argv) try {
    etscope::growHeapInLargeSteps();
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "*.warning=false");
    etscope::bench::TimedApplication application(argc, argv);
    QTemporaryDir settings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    etscope::installTheme();
    etscope::bench::WindowBenchmark benchmark(application);
    const QStringList arguments = QApplication::arguments();
    const QString job = arguments.value(1);
    const QStringList paths = arguments.mid(2);
    job == "use" ? benchmark.use(paths) : job == "graph" ? benchmark.graph(paths) : benchmark.start(paths);
    settings.remove();
    std::fflush(stdout);
    // Taking the window down is no part of its start.
    std::_Exit(0);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
}
