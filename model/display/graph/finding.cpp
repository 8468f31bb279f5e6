#include "model/display/graph/finding.h"

#include <cmath>

namespace etscope {

std::optional<BoxId> boxAt(const GraphPicture& picture, Point point) {
    std::optional<BoxId> found;
    for (BoxId id = kRootBox.next(); picture.boxes.contains(id);) {
        const bool holds = picture.boxes[id].rect.contains(point);
        found = holds ? id : found;
        id = holds ? id.next() : picture.boxes[id].end;
    }
    return found;
}

std::optional<BoxId> boxWithKey(const GraphPicture& picture, const BoxKey& key) {
    for (const BoxId id : picture.boxes.ids()) {
        if (id != kRootBox &&
            (key.group ? picture.boxes[id].key.group == key.group : picture.boxes[id].key == key)) {
            return id;
        }
    }
    return std::nullopt;
}

VisibleParts visibleParts(const GraphPicture& picture, const Rect& view, double leastHeight) {
    VisibleParts parts;
    for (BoxId id = kRootBox; picture.boxes.contains(id);) {
        const Box& box = picture.boxes[id];
        const bool shows = box.rect.meets(view);
        if (shows && id != kRootBox) {
            parts.boxes.push_back(id);
        }
        if (!shows || (id != kRootBox && box.rect.height < leastHeight)) {
            id = box.end;
            continue;
        }
        for (std::size_t wire = box.firstWire; wire < box.endWire; ++wire) {
            if (picture.wires[wire].bounds.meets(view)) {
                parts.wires.push_back(&picture.wires[wire]);
            }
        }
        id = id.next();
    }
    return parts;
}

std::optional<BoxId> boxBeside(const GraphPicture& picture, BoxId from, GraphMove move) {
    const Box& start = picture.boxes[from];
    if (start.kind == BoxKind::Open && move == GraphMove::ToConsumer) {
        return from.next();
    }
    std::optional<BoxId> best;
    double least = 0;
    const auto consider = [&](BoxId id, double heightWeight) {
        const Rect& rect = picture.boxes[id].rect;
        const double distance = std::abs(rect.centre().x - start.rect.centre().x) +
                                heightWeight * std::abs(rect.top - start.rect.top);
        if (!best || distance < least) {
            best = id;
            least = distance;
        }
    };
    const auto isWithin = [&](BoxId id) { return id >= from && id < start.end; };
    for (const Wire& wire : picture.wires) {
        if (move == GraphMove::ToConsumer && wire.from == from) {
            consider(wire.to, 4);
        } else if (move == GraphMove::ToProducer && isWithin(wire.to) && !isWithin(wire.from)) {
            consider(wire.from, 4);
        }
    }
    for (const BoxId id : picture.boxes.ids()) {
        const Box& box = picture.boxes[id];
        if (box.kind != BoxKind::Open &&
            ((move == GraphMove::Left && box.rect.right() <= start.rect.left) ||
             (move == GraphMove::Right && box.rect.left >= start.rect.right()))) {
            consider(id, 8);
        }
    }
    return best;
}

}  // namespace etscope
