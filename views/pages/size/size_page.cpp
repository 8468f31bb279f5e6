// Where the bytes of the program file go, and what the program needs from the runtime and from other files.
#include <QTabWidget>
#include <algorithm>
#include <utility>

#include "model/base/text/format.h"
#include "model/queries/program_labels.h"
#include "model/reports/report.h"
#include "model/reports/table/cell_text.h"
#include "views/charts/segment_chart.h"
#include "views/pages/page.h"
#include "views/table/report_pane.h"
#include "views/theme/colors.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

struct SizeTables {
    Table parts;
    Table external;
};

double bytesInRow(const Table& table, const Row& row) {
    return numberIn(table.cell(row, "bytes")).value_or(0);
}

QString byteText(double bytes) {
    constexpr double kBeyondAnyFile = 1e18;
    return toQString(formatBytes(static_cast<std::int64_t>(std::clamp(bytes, 0.0, kBeyondAnyFile))));
}

class SizePage : public Page {
public:
    explicit SizePage(WindowState& windowState)
        : Page(windowState),
          query_(windowState),
          title_(headingLabel()),
          external_(mutedLabel()),
          caveat_(mutedLabel()),
          chart_(new SegmentChart(tr("Parts of the program file"))),
          content_(new EmptyState(
              stacked({optionRow({title_, nullptr, external_}), caveat_, chart_, makeTables()}))) {
        title_->setObjectName("sizeSummary");
        external_->setObjectName("externalSummary");
        caveat_->setContentsMargins(10, 0, 10, 6);
        fillWith(*this, content_);
    }

private:
    QWidget* makeTables() const {
        return reportTabs(
            windowState(), "size",
            {{"size-items",
              tr("Largest items"),
              {"bytes", "share", "part", "module", "method", "op", "shape", "dtype", "name"},
              tr("The file holds no data, only the program.")},
             {"size", tr("Parts"), {}, {}},
             {"method-io", tr("Inputs and outputs"), {}, tr("This method has none.")},
             {"program-ops", tr("Selective build"), {}, tr("This method runs no operator.")},
             {"constants", tr("Constants"), {}, tr("The program has no constant method.")},
             {"external-weights",
              tr("External weights"),
              {},
              tr("No .ptd file is open, and the program names none of its weights as external.")}});
    }

    void refresh() override {
        const auto& files = windowState().catalog().files;
        const auto program = std::ranges::find(files, FileKind::Program, &FileInfo::kind);
        if (program == files.end()) {
            query_.cancel();
            content_->explain(missingFile(FileKind::Program));
            return;
        }
        caveat_->setText(toQString(programCaveat(windowState().catalog())));
        caveat_->setVisible(!caveat_->text().isEmpty());
        query_.ask(
            [](const Profile& profile, const Progress& progress) {
                return SizeTables{runReport("size", profile, {}, progress),
                                  runReport("external-weights", profile, {}, progress)};
            },
            [this, name = toQString(program->name)](const SizeTables& tables) {
                showParts(name, tables.parts);
                showExternal(tables.external);
                content_->showContent();
            });
    }

    void showParts(const QString& name, const Table& parts) {
        // A program has a few backends at most; the table lists the rest.
        constexpr std::size_t kMostBars = 10;
        std::vector<SegmentBar> bars;
        double total = 0;
        for (const Row& row : parts.rows) {
            const auto text = [&](const char* column) {
                return toQString(displayText(parts, row, parts.columnIndex(column)));
            };
            const double bytes = bytesInRow(parts, row);
            total += bytes;
            if (bytes > 0 && bars.size() < kMostBars) {
                const QString figure = QString("%1 · %2").arg(text("bytes"), text("share"));
                bars.push_back(
                    {text("part"), figure, {{bytes, {neutralColor()}, {}, text("part") + "\n" + figure}}});
            }
        }
        title_->setText(tr("%1: %2").arg(name, byteText(total)));
        chart_->setBars(std::move(bars));
    }

    void showExternal(const Table& weights) {
        double present = 0;
        double missing = 0;
        for (const Row& row : weights.rows) {
            if (weights.cell(row, "shared") != Cell(true)) {
                (weights.cell(row, "missing") == Cell(true) ? missing : present) += bytesInRow(weights, row);
            }
        }
        QStringList parts;
        if (present > 0) {
            parts << tr("%1 more in .ptd files").arg(byteText(present));
        }
        if (missing > 0) {
            parts << tr("%1 of external weights missing").arg(byteText(missing));
        }
        external_->setText(parts.join("; "));
    }

    Query query_;
    QLabel* title_;
    QLabel* external_;
    QLabel* caveat_;
    SegmentChart* chart_;
    EmptyState* content_;
};

}  // namespace

Page* makeSizePage(WindowState& windowState) {
    return new SizePage(windowState);
}

}  // namespace etscope
