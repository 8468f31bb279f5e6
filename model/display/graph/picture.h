// The Graph page's picture. flow/ reads a method's graph and its costs once; boxes/ decides what has a box
// under the user's choices, and what it says; layout/ places the boxes, one module at a time. This folder is
// a library of its own, so that the command line does not load igraph.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/display/graph/geometry.h"
#include "model/queries/filter.h"
#include "model/queries/graph/node_placements.h"
#include "model/queries/subject.h"

namespace etscope {

using BoxId = Id<struct BoxTag>;
using GroupId = Id<struct GroupTag>;
using VertexId = Id<struct VertexTag>;

/// The box around all others, which is not drawn.
constexpr BoxId kRootBox{0};

/// The sizes that a box is measured with, and so must be drawn with.
constexpr double kTitleFontSize = 13;
constexpr double kSmallFontSize = 11.5;
constexpr double kTitleHeight = 24;
constexpr double kLineHeight = 15;
constexpr double kBarHeight = 9;
constexpr double kTextInset = 9;

enum class BoxKind { Operator, Branch, Terminal, Weight, Closed, Open };
enum class CostMeasure { Time, Work, Weights };
enum class Highlight { None, Selected, HoldsSelection };

/// Names a box in any picture of one method.
struct BoxKey {
    std::optional<GroupId> group;
    VertexId vertex;

    bool operator==(const BoxKey&) const = default;
};

struct PlaceShare {
    NodePlace place = NodePlace::Unknown;
    std::string backend;
    /// Of the box's time where all of that is known, and otherwise of its nodes.
    double share = 0;
};

struct Box {
    BoxKind kind = BoxKind::Operator;
    BoxKey key;
    Rect rect;
    BoxId parent;
    /// The boxes within it follow it up to here.
    BoxId end;
    /// The wires that lie within it, and within no smaller box.
    std::size_t firstWire = 0;
    std::size_t endWire = 0;

    std::string title;
    std::string cost;
    std::string subtitle;
    /// What falls back to the CPU, and why.
    std::vector<std::string> notes;
    std::string tooltip;

    std::vector<PlaceShare> places;
    /// All of it runs in delegates of one backend, and with no other node between.
    bool isOnePartition = false;
    /// Its cost against the costliest box that is not open, from 0 to 1. Absent when not known.
    std::optional<double> heat;
    /// Set if it stands for repeated layers, whether they are drawn once or each.
    std::optional<GroupId> repeat;
    bool isDrawnOnce = false;

    Subject subject;
    Highlight highlight = Highlight::None;
    /// The filter lets nothing in it through.
    bool isDimmed = false;
};

enum class WireKind { Plain, WithinPartition, AcrossBorder };

struct Wire {
    BoxId from;
    BoxId to;
    /// They never rise. Between two of different x it is a curve that starts and ends upright.
    std::vector<Point> points;
    Rect bounds;
    /// The tensor's shape and type. Of the wires that leave one box, only the first has one.
    std::string label;
    WireKind kind = WireKind::Plain;
    /// That of its partition.
    std::string backend;
};

/// What the user has opened. The ids are those of one method.
struct OpenedGroups {
    std::set<GroupId> open;
    /// The repeats whose layers are drawn each.
    std::set<GroupId> unrolled;
};

struct GraphOptions {
    /// Absent: the first that is known.
    std::optional<CostMeasure> measure;
    /// Whether weights, quantisation and removed views have boxes of their own.
    bool showsHelpers = false;
    /// Only the selection, and what is within two edges of it.
    bool showsNeighbourhood = false;
};

struct MatchStep {
    /// Absent: from the end that the step leads away from.
    std::optional<VertexId> from;
    bool forward = true;
};

struct GraphRequest {
    Filter filter;
    Subject selection;
    GraphOptions options;
    /// Absent: as much as fits into `room`.
    std::optional<OpenedGroups> opened;
    Size room;
    /// Each opens what is needed to show something, and makes that the picture's focus.
    bool revealsSelection = false;
    std::optional<MatchStep> step;
};

struct GraphPicture {
    /// Each before those within it. Empty when the files hold no graph of the method.
    IdVector<BoxId, Box> boxes;
    std::vector<Wire> wires;
    OpenedGroups opened;
    std::optional<BoxId> focus;
    /// The measures that the files give, and the one that costs are in.
    std::vector<CostMeasure> measures;
    std::optional<CostMeasure> measure;
    /// How many nodes the filter lets through. Absent when it hides nothing.
    std::optional<std::int64_t> matches;
    /// Sentences on what the picture leaves out.
    std::string caveat;
};

/// Of the filter's method. The same request gives the same picture.
GraphPicture drawGraph(const Profile& profile, const GraphRequest& request, const Progress& progress);

}  // namespace etscope
