#pragma once

#include <QWidget>
#include <functional>

#include "views/state/session.h"

class QHBoxLayout;

namespace etscope {

/// One button for each filter that is in force, which removes it. Hidden while there is none.
class FilterChips : public QWidget {
    Q_OBJECT

public:
    explicit FilterChips(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void rebuild();
    void addChip(const QString& text, const std::function<void(Filter&)>& remove);

    Session& session_;
    QHBoxLayout* chips_;
};

}  // namespace etscope
