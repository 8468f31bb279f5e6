// The user's own query over the reports and the raw events.
#include <QCheckBox>
#include <QFontDatabase>
#include <QHideEvent>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>
#include <utility>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/reports/sql/sql_query.h"
#include "views/pages/page.h"
#include "views/state/query.h"
#include "views/table/report_view.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

constexpr std::size_t kMostResultRows = 100'000;

class QueryEditor : public QPlainTextEdit {
public:
    using QPlainTextEdit::QPlainTextEdit;

private:
    /// Qt 6.4's own reads the first format on offer, even when there is none.
    void insertFromMimeData(const QMimeData* source) override {
        if (source != nullptr && source->hasText()) {
            insertPlainText(source->text());
            ensureCursorVisible();
        }
    }
};

class SqlPage : public Page {
public:
    explicit SqlPage(WindowState& windowState)
        : Page(windowState),
          query_(windowState, Query::Errors::ShownByAsker),
          editor_(
              new QueryEditor("SELECT method, op, per_run_ms, share\nFROM op_types\nORDER BY share DESC")),
          run_(new QPushButton(tr("&Run"))),
          stop_(new QPushButton(tr("S&top"))),
          filtered_(new QCheckBox(tr("Only the chosen method and filter"))),
          status_(mutedLabel()),
          result_(
              new ReportView(windowState, {.id = "sql", .title = tr("Result"), .followsSelection = false})),
          content_(new EmptyState(result_)),
          lastRun_(editor_->toPlainText().toStdString()) {
        editor_->setObjectName("sqlEditor");
        editor_->setAccessibleName(tr("Query"));
        editor_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        editor_->setFrameShape(QFrame::NoFrame);
        editor_->setTabChangesFocus(true);
        editor_->document()->setDocumentMargin(10);
        result_->setEmptyText(tr("The query gave no rows."));
        fillWith(*this,
                 rememberedSplitter("sql", Qt::Vertical,
                                    {{editor_, 120, 0}, {stacked({buildOptions(), content_}), 460, 1}}));
        connect(&windowState, &WindowState::profileChanged, this, [this] { askedWith_.reset(); });
        connect(&query_, &Request::ended, stop_, [this] { stop_->setEnabled(false); });
        connect(&query_, &Request::failed, this, [this](const QString& message) {
            explain({tr("The query failed"), toQString(printable(shortened(message.toStdString(), 800)))});
        });
    }

private:
    QWidget* buildOptions() {
        run_->setObjectName("runQuery");
        run_->setToolTip(tr("Run the query (Ctrl+Enter)"));
        stop_->setObjectName("stopQuery");
        stop_->setEnabled(false);
        filtered_->setObjectName("sqlFiltered");
        status_->setObjectName("sqlStatus");
        connect(run_, &QPushButton::clicked, this, [this] { runEditedQuery(); });
        connect(stop_, &QPushButton::clicked, this, [this] { stop(); });
        connect(filtered_, &QCheckBox::toggled, this, [this] { invalidate(); });
        for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) {
            new QShortcut(
                Qt::CTRL | key, this, this, [this] { runEditedQuery(); }, Qt::WidgetWithChildrenShortcut);
        }
        return optionRow({run_, stop_, buildTableMenu(), filtered_, nullptr, status_});
    }

    QPushButton* buildTableMenu() {
        auto* button = new QPushButton(tr("Ta&bles"));
        auto* menu = new QMenu(button);
        menu->setToolTipsVisible(true);
        for (const SqlTable& table : sqlTables()) {
            const QString name = toQString(table.name);
            menu->addAction(name, this,
                            [this, name] {
                                // As an edit, so that Undo brings the user's own query back.
                                editor_->selectAll();
                                editor_->insertPlainText("SELECT * FROM " + name + " LIMIT 1000");
                                runEditedQuery();
                            })
                ->setToolTip(tr("One row is %1.").arg(toQString(table.summary)));
        }
        button->setMenu(menu);
        return button;
    }

    QWidget* keyboardHome() const override { return editor_; }

    void runEditedQuery() {
        lastRun_ = editor_->toPlainText().toStdString();
        askedWith_.reset();
        refresh();
    }

    void refresh() override {
        if (!lastRun_) {
            return;
        }
        const Filter& shown = windowState().filter();
        const Filter filter = filtered_->isChecked() ? shown : Filter{.skip = shown.skip, .runs = shown.runs};
        // A query may take long, so typing in a filter that it ignores does not run it again.
        if (std::exchange(askedWith_, filter) == filter) {
            return;
        }
        query_.ask(
            [sql = *lastRun_, filter](const Profile& profile, const Progress& progress) {
                return runSql(profile, sql, filter, kMostResultRows, progress);
            },
            [this](SqlResult result) { present(std::move(result)); });
        stop_->setEnabled(true);
        status_->setText(tr("Running…"));
    }

    void present(SqlResult result) {
        const QString rows = toQString(formatCount(std::ssize(result.table.rows), "row"));
        status_->setText(result.cut ? tr("Only the first %1").arg(rows) : rows);
        result_->setTable(std::move(result.table));
        content_->showContent();
    }

    void explain(const Explanation& explanation) {
        status_->clear();
        result_->setTable({});
        content_->explain(explanation);
    }

    void stop() {
        if (query_.isPending()) {
            query_.cancel();
            lastRun_.reset();
            explain({tr("The query was stopped"), tr("Press Run to start it again.")});
        }
    }

    /// All pages share one worker, so a long query would keep the next page waiting.
    void hideEvent(QHideEvent* event) override {
        if (!event->spontaneous()) {
            stop();
        }
    }

    Query query_;
    QPlainTextEdit* editor_;
    QPushButton* run_;
    QPushButton* stop_;
    QCheckBox* filtered_;
    QLabel* status_;
    ReportView* result_;
    EmptyState* content_;
    /// What a change of profile or filter runs again. Absent once the user has stopped it.
    std::optional<std::string> lastRun_;
    std::optional<Filter> askedWith_;
};

}  // namespace

Page* makeSqlPage(WindowState& windowState) {
    return new SqlPage(windowState);
}

}  // namespace etscope
