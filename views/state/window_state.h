// What all views share: the open profile, one filter, one selection. Views know it, and not each other.
#pragma once

#include <QObject>
#include <QString>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "views/state/history.h"
#include "views/state/request.h"
#include "views/state/snapshot.h"
#include "views/state/workspace.h"

namespace etscope {

class WindowState : public QObject {
    Q_OBJECT

public:
    bool isOpen() const { return snapshot_.catalog != nullptr; }
    const Snapshot& snapshot() const { return snapshot_; }
    /// These two need isOpen().
    const Catalog& catalog() const { return *snapshot_.catalog; }
    const Blocks& blocks() const { return *snapshot_.blocks; }
    const TimeScale& timeScale() const { return snapshot_.scale; }
    /// Of the profile that the open one is compared with.
    const std::optional<Snapshot>& baseline() const { return baseline_; }

    /// Hands a profile to the worker; the caller must not use it again. Null closes the open one.
    /// The page and the method stay where they can.
    void setProfile(std::shared_ptr<Profile> profile, Snapshot snapshot);
    /// The same for the profile to compare with.
    void setBaseline(std::shared_ptr<Profile> profile, Snapshot snapshot);
    /// Runs `edit`, such as Profile::assign, on the worker. If it throws it must change nothing, and
    /// failed() says why.
    void change(std::function<void(Profile&)> edit);
    bool isChanging() const { return changesUnderWay_ > 0; }
    /// Whether every answer has arrived.
    bool isIdle() const { return worker_.isIdle(); }

    /// Its method is set whenever the profile has one.
    const Filter& filter() const { return place_.filter; }
    void setFilter(const Filter& filter);
    /// `editFilter([](Filter& filter) { filter.skip = 1; })`
    void editFilter(const std::function<void(Filter&)>& edit);
    /// Keeps the method, and the folding of layers.
    void clearFilters();
    void chooseMethod(const std::string& label);

    /// With no member set but the method, nothing is selected.
    const Subject& selection() const { return place_.selection; }
    /// Also chooses the subject's method.
    void select(const Subject& subject);

    const std::string& page() const { return place_.page; }
    /// A page's id is the name of its main report, or `overview` or `timeline`. An inner tab's may be
    /// `PAGE/PART`.
    void showPage(const std::string& page);
    /// The same, but Back does not return to the page that is left.
    void replacePage(const std::string& page);
    /// Shows a page with a text filter and a selection, as one step for Back. `page` may be any report
    /// that the registry lists.
    void reveal(const std::string& page, const Subject& subject, const std::string& filterText = {});

    const History& history() const { return history_; }
    void goBack();
    void goForward();

signals:
    void aboutToReplaceProfile();
    /// Other files are open, or none. profileChanged() follows.
    void profileReplaced();
    /// The files, the baseline, the assignments or the time scale changed.
    void profileChanged();
    void filterChanged();
    void selectionChanged();
    void pageChanged();
    void historyChanged();

    // Anyone may emit these; the window acts on them.
    void failed(const QString& message);
    void announced(const QString& message);
    void taskStarted(etscope::Request* task, const QString& title);
    /// Asks the user for a folder, or else for files, to compare with.
    void baselineWanted(bool folder);
    /// The baseline is one that the user has just chosen, and not the last one read again.
    void baselineChosen();

private:
    friend class Query;

    void visit(Place place);
    void revisit(Place place);
    void moveTo(Place place);
    /// Drops what does not apply to the open profile or to the chosen method.
    Place settled(Place place) const;
    void adopt(Snapshot snapshot);
    void editWorkspace(std::function<void(Workspace&)> edit);

    Snapshot snapshot_;
    std::optional<Snapshot> baseline_;
    Place place_{.page = "overview"};
    History history_;
    int changesUnderWay_ = 0;
    Workspace workspace_;
    /// After the workspace, so that it stops first.
    Worker worker_;
};

}  // namespace etscope
