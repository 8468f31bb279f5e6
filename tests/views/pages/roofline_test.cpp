#include <QCheckBox>
#include <QDoubleSpinBox>
#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/window_driver.h"
#include "views/pages/breakdown/roofline_chart.h"

namespace etscope::test {
namespace {

RooflineChart& showRoofline(WindowDriver& user) {
    user.showPage("Operators");
    user.click(user.find<QCheckBox>("showRoofline"), {8, 8});
    user.find<RooflineChart>().repaint();
    return user.find<RooflineChart>();
}

TEST_CASE("The roofline shares the selection and the filter, and takes the device's roofs", "[work]") {
    WindowDriver user({fixture("convnet_portable")});
    RooflineChart& chart = showRoofline(user);
    const RatedOperator linear = chart.operators().at(0);
    user.click(chart, chart.centreOf(linear).toPoint());
    CHECK(user.windowState().selection().op == linear.op);
    CHECK(user.find<ReportView>("operators").currentIndex().isValid());
    CHECK_THAT(user.textOf(), holds("GFLOP/s") && holds("FLOP per byte"));
    user.press(chart, Qt::Key_Right);
    CHECK(user.windowState().selection().op == chart.operators().at(1).op);

    user.clickRow(user.find<ReportView>("operators"), "module", "blocks.3.conv");
    CHECK(std::ranges::count_if(chart.operators(), [&](const auto& op) { return chart.isHighlighted(op); }) ==
          1);

    user.find<QDoubleSpinBox>("peakRate").setValue(250);
    user.type(user.find<QWidget>("filter"), "blocks.3.conv");
    CHECK(chart.operators().size() == 1);
    CHECK_THAT(chart.accessibleDescription().toStdString(),
               holds("GB/s (best seen) and 250 GFLOP/s (given)"));

    user.open({fixture("convnet_portable/etdump.etdp")});
    CHECK(user.find<RooflineChart>().isEmpty());
}

TEST_CASE("The Memory page gives the estimate for delegates apart from the plan", "[work]") {
    WindowDriver user({fixture("norms_channels_last")});
    user.showPage("Memory");
    CHECK_THAT(user.textOf("delegateMemory"), holds("XNNPACK call holds ≈768 B of activations (estimated)"));
    user.open({fixture("convnet_portable")});
    CHECK_FALSE(user.shows("delegateMemory"));
}

}  // namespace
}  // namespace etscope::test
