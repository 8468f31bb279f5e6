#include "views/details/fact_sheet.h"

#include <QAbstractTextDocumentLayout>
#include <cmath>
#include <utility>

#include "model/base/text/escape.h"
#include "model/display/details/source_file.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

QString factHtml(const std::string& text) {
    constexpr std::size_t kLongestFact = 1500;
    return toHtml(shortened(text, kLongestFact)).replace('\n', "<br>");
}

QString colored(const QString& html, const QColor& color) {
    return QString("<span style='color:%1'>%2</span>").arg(color.name(), html);
}

QString titleRow(const QString& html) {
    return "<tr><td colspan=2 style='padding-top:10px; font-weight:600'>" + html + "</td></tr>";
}

QString factTable(const QString& rows) {
    return rows.isEmpty() ? rows : "<table width='100%' cellspacing=0 cellpadding=1>" + rows + "</table>";
}

}  // namespace

FactSheet::FactSheet(const QString& name) {
    setObjectName(name);
    setFrameShape(NoFrame);
    setOpenLinks(false);
    setAcceptDrops(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    viewport()->setAutoFillBackground(false);
    document()->setDocumentMargin(0);
    // Room for the ring of the focus.
    setViewportMargins(3, 0, 3, 0);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](const QSizeF& size) { setFixedHeight(static_cast<int>(std::ceil(size.height()))); });
    // A copy, since following a link replaces the links.
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
        const std::function<void()> follow = links_.at(url.fragment().toInt());
        follow();
    });
}

QString FactSheet::link(const QString& html, std::function<void()> follow) {
    links_.push_back(std::move(follow));
    return QString("<a href='#%1' style='text-decoration:none'>%2</a>")
        .arg(QString::number(links_.size() - 1), html);
}

void FactSheet::present(const QString& html) {
    setHtml(html);
    setVisible(!html.isEmpty());
}

void FactSheet::showHeading(const Details& details, const QColor& color) {
    QString html =
        QString(
            "<div style='font-size:large; font-weight:600'>%1</div><div style='margin-top:2px'>%2 %3</div>")
            .arg(factHtml(details.title), colored("■", color),
                 colored(factHtml(details.subtitle), mutedTextColor()));
    QString cells;
    for (const Fact& figure : details.figures) {
        cells += QString("<td><span style='font-size:large'>%1</span><br>%2</td>")
                     .arg(factHtml(figure.value), colored(factHtml(figure.name), mutedTextColor()));
    }
    if (!cells.isEmpty()) {
        html += "<table width='100%' cellspacing=0 style='margin-top:10px'><tr>" + cells + "</tr></table>";
    }
    for (const std::string& caveat : details.caveats) {
        html += "<div style='margin-top:6px'>" + colored(factHtml(caveat), severityColor(Severity::Warning)) +
                "</div>";
    }
    present(html);
}

QString FactSheet::rowOf(const Fact& fact) {
    QString value = factHtml(fact.value);
    if (fact.name.empty()) {
        return "<tr><td colspan=2>" + colored(value, mutedTextColor()) + "</td></tr>";
    }
    // Several lines need the whole width.
    const bool isAsideBelow = fact.aside.find('\n') != std::string::npos;
    const QString aside = colored(factHtml(fact.aside), mutedTextColor());
    if (fact.link) {
        value = link(value, [this, subject = *fact.link] { emit subjectChosen(subject); });
        // An operator's module is too long to share its line.
        value += fact.link->op && !fact.aside.empty() && !isAsideBelow ? "<br>" : "";
    }
    return QString("<tr><td width=%1>%2</td><td>%3 %4</td></tr>")
               .arg(QString::number(fontMetrics().horizontalAdvance("Graph nodes") + 8),
                    colored(factHtml(fact.name), mutedTextColor()), value, isAsideBelow ? QString() : aside) +
           (isAsideBelow
                ? "<tr><td colspan=2 style='padding-left:12px; padding-bottom:5px'>" + aside + "</td></tr>"
                : QString());
}

void FactSheet::showGroups(const std::vector<FactGroup>& groups) {
    links_.clear();
    QString rows;
    for (const FactGroup& group : groups) {
        rows += group.facts.empty() ? QString() : titleRow(factHtml(group.title));
        for (const Fact& fact : group.facts) {
            rows += rowOf(fact);
        }
    }
    present(factTable(rows));
}

void FactSheet::showFrames(const std::vector<StackFrame>& frames, std::size_t current) {
    links_.clear();
    QString rows = frames.empty() ? QString() : titleRow(tr("Stack trace"));
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const StackFrame& frame = frames[i];
        const QString place = factHtml(sourceFileName(frame) + ":" + std::to_string(frame.line));
        const QString note = factHtml(frame.function) + (isUsersOwn(frame) ? QString() : tr(" · library"));
        rows +=
            QString("<tr><td colspan=2>%1 %2</td></tr>")
                .arg(link(i == current ? "<b>" + place + "</b>" : place, [this, i] { emit frameChosen(i); }),
                     colored(note, mutedTextColor()));
    }
    present(factTable(rows));
}

}  // namespace etscope
