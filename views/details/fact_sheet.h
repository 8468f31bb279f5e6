#pragma once

#include <QTextBrowser>
#include <functional>
#include <vector>

#include "model/display/details/details.h"

namespace etscope {

/// Text that is as tall as it needs to be, can be selected, and breaks long names anywhere.
/// Links work by mouse and by keyboard.
class FactSheet : public QTextBrowser {
    Q_OBJECT

public:
    explicit FactSheet(const QString& name);

    /// The title, the figures and the caveats. `color` is the selection's.
    void showHeading(const Details& details, const QColor& color);
    void showGroups(const std::vector<FactGroup>& groups);
    /// Each as a link that emits frameChosen().
    void showFrames(const std::vector<StackFrame>& frames, std::size_t current);

signals:
    void subjectChosen(const etscope::Subject& subject);
    void frameChosen(std::size_t frame);

private:
    QString link(const QString& html, std::function<void()> follow);
    QString rowOf(const Fact& fact);
    void present(const QString& html);

    std::vector<std::function<void()>> links_;
};

}  // namespace etscope
