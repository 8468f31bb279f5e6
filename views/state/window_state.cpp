#include "views/state/window_state.h"

#include <algorithm>
#include <utility>

namespace etscope {

void WindowState::editWorkspace(std::function<void(Workspace&)> edit) {
    worker_.post(std::make_shared<Progress>(), [this, edit = std::move(edit)] {
        edit(workspace_);
        return Worker::Reply();
    });
}

void WindowState::setProfile(std::shared_ptr<Profile> profile, Snapshot snapshot) {
    emit aboutToReplaceProfile();
    editWorkspace([profile = std::move(profile)](Workspace& workspace) { workspace.profile = profile; });
    snapshot_ = std::move(snapshot);
    history_ = {};
    place_ = settled({.page = place_.page, .filter = {.method = filter().method}});
    emit profileReplaced();
    emit profileChanged();
    emit filterChanged();
    emit selectionChanged();
    emit historyChanged();
}

void WindowState::setBaseline(std::shared_ptr<Profile> profile, Snapshot snapshot) {
    baseline_ = profile ? std::optional(std::move(snapshot)) : std::nullopt;
    editWorkspace([profile = std::move(profile)](Workspace& workspace) { workspace.baseline = profile; });
    emit profileChanged();
}

void WindowState::change(std::function<void(Profile&)> edit) {
    if (!isOpen()) {
        return;
    }
    auto* request = new Request(worker_, this);
    ++changesUnderWay_;
    connect(this, &WindowState::aboutToReplaceProfile, request, &Request::cancel);
    connect(request, &Request::failed, this, &WindowState::failed);
    // Views have waited for the change to end.
    connect(request, &Request::failed, this, &WindowState::profileChanged);
    connect(request, &Request::ended, this, [this, request] {
        --changesUnderWay_;
        request->deleteLater();
    });
    request->start(
        [this, edit = std::move(edit)](const Progress& /*unused*/) {
            edit(*workspace_.profile);
            return Snapshot::of(*workspace_.profile);
        },
        [this](Snapshot snapshot) { adopt(std::move(snapshot)); });
}

void WindowState::adopt(Snapshot snapshot) {
    snapshot_ = std::move(snapshot);
    moveTo(place_);
    emit profileChanged();
}

void WindowState::setFilter(const Filter& filter) {
    const bool isAnotherMethod = filter.method != place_.filter.method;
    Place place{place_.page, filter, place_.selection};
    isAnotherMethod ? visit(std::move(place)) : moveTo(std::move(place));
}

void WindowState::editFilter(const std::function<void(Filter&)>& edit) {
    Filter edited = filter();
    edit(edited);
    setFilter(edited);
}

void WindowState::clearFilters() {
    setFilter({.method = filter().method, .foldRepeats = filter().foldRepeats});
}

void WindowState::chooseMethod(const std::string& label) {
    editFilter([&](Filter& filter) { filter.method = label; });
}

void WindowState::select(const Subject& subject) {
    reveal(place_.page, subject, filter().text);
}

void WindowState::showPage(const std::string& page) {
    visit({page, filter(), selection()});
}

void WindowState::replacePage(const std::string& page) {
    moveTo({page, filter(), selection()});
}

void WindowState::reveal(const std::string& page, const Subject& subject, const std::string& filterText) {
    Place place{page, filter(), subject};
    place.filter.text = filterText;
    if (std::ranges::count(snapshot_.methods, subject.method) != 0) {
        place.filter.method = subject.method;
    }
    visit(std::move(place));
}

void WindowState::goBack() {
    if (history_.canGoBack()) {
        revisit(history_.back(place_));
    }
}

void WindowState::goForward() {
    if (history_.canGoForward()) {
        revisit(history_.forward(place_));
    }
}

void WindowState::visit(Place place) {
    if (settled(place) != place_) {
        history_.leave(place_);
        moveTo(std::move(place));
        emit historyChanged();
    }
}

void WindowState::revisit(Place place) {
    // Which runs count is a setting and not a place: going back must not change the figures.
    place.filter.skip = filter().skip;
    place.filter.runs = filter().runs;
    moveTo(std::move(place));
    emit historyChanged();
}

Place WindowState::settled(Place place) const {
    Filter& filter = place.filter;
    const std::vector<std::string>& methods = snapshot_.methods;
    if (methods.empty()) {
        filter.method.reset();
        return place;
    }
    const auto exists = [&](const std::string& label) { return std::ranges::count(methods, label) != 0; };
    if (!filter.method || !exists(*filter.method)) {
        filter.method = methods.front();
        place.selection = {};
    }
    if (!place.selection.method.empty() && place.selection.method != filter.method) {
        place.selection = {};
    }
    const auto isChosenRun = [&](const Block& block) {
        return block.kind == BlockKind::Run && block.label == filter.method &&
               filter.runs->contains(block.id);
    };
    if (filter.runs && filter.method != place_.filter.method && std::ranges::none_of(blocks(), isChosenRun)) {
        filter.runs.reset();
    }
    return place;
}

void WindowState::moveTo(Place place) {
    const Place before = std::exchange(place_, settled(std::move(place)));
    if (before.filter != place_.filter) {
        emit filterChanged();
    }
    if (before.page != place_.page) {
        emit pageChanged();
    }
    if (before.selection != place_.selection) {
        emit selectionChanged();
    }
}

}  // namespace etscope
