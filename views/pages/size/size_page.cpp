// Where the bytes of the program file go, and what the program needs from the runtime and from other files.
#include <QComboBox>
#include <QSplitter>
#include <QTabWidget>
#include <algorithm>
#include <utility>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/queries/program_labels.h"
#include "model/reports/report.h"
#include "views/pages/page.h"
#include "views/pages/size/treemap_chart.h"
#include "views/pages/subject_links.h"
#include "views/table/report_pane.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

struct SizeTables {
    Table parts;
    Table external;
    SizeTree tree;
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
          largest_(selectableLabel()),
          arrangement_(new QComboBox),
          chart_(new TreemapChart(tr("Bytes of the program"))),
          content_(new EmptyState(stacked(
              {optionRow({title_, external_, nullptr, arrangement_}), caveat_, largest_,
               rememberedSplitter("size", Qt::Vertical, {{chart_, 290, 1}, {makeTables(), 260, 1}})}))) {
        title_->setObjectName("sizeSummary");
        external_->setObjectName("externalSummary");
        caveat_->setContentsMargins(10, 0, 10, 6);
        largest_->setObjectName("largestLayer");
        largest_->setContentsMargins(10, 0, 10, 4);
        arrangement_->setObjectName("sizeArrangement");
        arrangement_->setAccessibleName(tr("How to arrange the boxes"));
        // In the order of SizeArrangement.
        arrangement_->addItems({tr("By module"), tr("By part of the file")});
        connect(arrangement_, &QComboBox::currentIndexChanged, this, [this] { invalidate(); });
        linkToSelection(*chart_, windowState);
        fillWith(*this, content_);
    }

private:
    QWidget* makeTables() const {
        return reportTabs(
            windowState(), "size",
            {{"weights",
              tr("Weights"),
              {"module", "bytes", "share", "name", "role", "dtype", "shape", "part", "same_as"},
              tr("No weights are listed for this method. If this is a session that an earlier etscope saved, "
                 "open its original files instead.")},
             {"duplicate-weights",
              tr("Duplicates"),
              {"weight", "bytes", "same_as", "equal", "share", "module", "same_as_module"},
              tr("No weight of 1 KiB or more is known to be stored twice."),
              tr("Looking for duplicates")},
             {"size-items",
              tr("Largest items"),
              {"bytes", "share", "part", "module", "method", "op", "shape", "dtype", "weight", "name"},
              tr("The file holds only instructions, and no weights or other data.")},
             {"size", tr("Parts"), {}, {}},
             {"method-io", tr("Inputs and outputs"), {}, tr("This method has no inputs or outputs.")},
             {"program-ops", tr("Selective build"), {}, tr("This method runs no operator.")},
             {"constants",
              tr("Constants"),
              {},
              tr("The program has no constant methods, which return fixed values such as a model's "
                 "settings.")},
             {"external-weights",
              tr("External weights"),
              {},
              tr("The program keeps no weights in a separate .ptd file, and none is open.")}});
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
        // Only a record names modules.
        arrangement_->setVisible(windowState().catalog().has(FileKind::Record));
        const auto arrangement = arrangement_->isHidden()
                                     ? SizeArrangement::ByPart
                                     : static_cast<SizeArrangement>(arrangement_->currentIndex());
        query_.ask(
            [arrangement, filter = windowState().filter()](const Profile& profile, const Progress& progress) {
                return SizeTables{runReport("size", profile, {}, progress),
                                  runReport("external-weights", profile, {}, progress),
                                  sizeTree(profile, arrangement, filter, progress)};
            },
            [this, name = toQString(program->name)](SizeTables tables) {
                showTotal(name, tables.parts);
                largest_->setText(toQString(printable(tables.tree.summary)));
                largest_->setVisible(!tables.tree.summary.empty());
                chart_->setNodes(std::move(tables.tree.nodes));
                showExternal(tables.external);
                content_->showContent();
            });
    }

    void showSelection() override { chart_->highlight(windowState().selection()); }
    void forget() override {
        chart_->setNodes({});
        for (QLabel* label : {title_, external_, largest_}) {
            label->clear();
        }
    }

    void showTotal(const QString& name, const Table& parts) {
        double total = 0;
        for (const Row& row : parts.rows) {
            total += bytesInRow(parts, row);
        }
        title_->setText(tr("%1: %2").arg(name, byteText(total)));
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
    QLabel* largest_;
    QComboBox* arrangement_;
    TreemapChart* chart_;
    EmptyState* content_;
};

}  // namespace

Page* makeSizePage(WindowState& windowState) {
    return new SizePage(windowState);
}

}  // namespace etscope
