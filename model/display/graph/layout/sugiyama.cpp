#include "model/display/graph/layout/sugiyama.h"

#include <memory>
#include <mutex>
#include <string>

#include <igraph.h>

#include "model/base/error.h"

namespace etscope {
namespace {

constexpr int kOrderingSweeps = 24;

void requireIgraph(igraph_error_t status) {
    if (status != IGRAPH_SUCCESS) {
        throw Error(std::string("the graph cannot be laid out: ") + igraph_strerror(status));
    }
}

}  // namespace

std::vector<double> sugiyamaPositions(std::span<const int> layers,
                                      std::span<const std::pair<std::size_t, std::size_t>> edges) {
    if (edges.empty()) {
        return std::vector<double>(layers.size());
    }
    const std::vector<igraph_integer_t> layerOf(layers.begin(), layers.end());
    std::vector<igraph_integer_t> ends;
    for (const auto& [upper, lower] : edges) {
        ends.push_back(static_cast<igraph_integer_t>(upper));
        ends.push_back(static_cast<igraph_integer_t>(lower));
    }

    // Debian's igraph keeps its error state in globals, and its default handler aborts.
    static std::mutex oneAtATime;
    const std::scoped_lock lock(oneAtATime);
    igraph_set_error_handler(igraph_error_handler_ignore);

    igraph_vector_int_t view;
    igraph_t graph;
    requireIgraph(igraph_create(&graph, igraph_vector_int_view(&view, ends.data(), std::ssize(ends)),
                                std::ssize(layers), true));
    const std::unique_ptr<igraph_t, void (*)(igraph_t*)> ownedGraph(&graph, igraph_destroy);
    igraph_matrix_t points;
    requireIgraph(igraph_matrix_init(&points, 0, 0));
    const std::unique_ptr<igraph_matrix_t, void (*)(igraph_matrix_t*)> ownedPoints(&points,
                                                                                   igraph_matrix_destroy);
    requireIgraph(igraph_layout_sugiyama(&graph, &points, nullptr, nullptr,
                                         igraph_vector_int_view(&view, layerOf.data(), std::ssize(layerOf)),
                                         1, 1, kOrderingSweeps, nullptr));
    std::vector<double> positions(layers.size());
    for (igraph_integer_t vertex = 0; vertex < std::ssize(layers); ++vertex) {
        positions[vertex] = MATRIX(points, vertex, 0);
    }
    return positions;
}

}  // namespace etscope
