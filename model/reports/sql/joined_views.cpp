#include "model/reports/sql/joined_views.h"

#include <array>

#include <fmt/format.h>

#include "model/queries/time/operator_rows.h"
#include "model/reports/columns.h"

namespace etscope {
namespace {

constexpr std::string_view kNodesSql = R"sql(
SELECT m.name AS method, debug_handle, n.name AS node, op, original_op, path AS module, class,
    nullif(source, '') AS source, inputs, outputs
FROM et_node n JOIN et_method m USING (method_id)
LEFT JOIN et_module USING (module_id) LEFT JOIN et_stack USING (stack_id))sql";

constexpr std::string_view kArgumentsSql = R"sql(
SELECT m.name AS method, debug_handle, n.name AS node, op, position, nullif(item, -1) AS item, a.name, a.kind,
    coalesce(integer_value, real_value, nullif(text_value, ''), display) AS value, role, weight_name
FROM et_graph JOIN et_method m USING (method_id) JOIN et_graph_node n USING (graph_id)
JOIN et_argument a USING (graph_id, argument_list_id)
LEFT JOIN et_operand USING (graph_id, node_id, position, item)
LEFT JOIN et_value USING (graph_id, value_id) LEFT JOIN et_type USING (type_id)
WHERE holds_handles)sql";

// The rest of a call whose operators are timed is no handle's cost. A kernel has its own node, and one
// without a handle is listed under that node's. Otherwise a handle's first node gives the module and the
// source, and is named only if no other can be meant. Quantise and dequantise nodes claim the root module, so
// they come last.
constexpr std::string_view kHandlesSql = R"sql(
WITH tie AS (
    SELECT operator_id, debug_handle FROM et_operator_handle
    UNION SELECT operator_id, debug_handle FROM et_operator JOIN et_graph USING (method_id)
    JOIN et_graph_node USING (graph_id, node_id) WHERE holds_handles),
cost AS MATERIALIZED (
    SELECT t.*, o.method_id, debug_handle, node_id, kind, instruction, op, backend, attribution,
        count(*) OVER (PARTITION BY t.method, operator_id) - 1 AS shared_with
    FROM operator_times t JOIN et_operator o USING (operator_id) JOIN tie USING (operator_id)
    WHERE kind != 'delegate' OR (t.method, instruction) NOT IN (
        SELECT method, instruction FROM operator_times JOIN et_operator USING (operator_id)
        WHERE kind = 'delegate_op')),
carriers AS MATERIALIZED (
    SELECT method_id, graph_id, debug_handle, count(*) AS nodes,
        sum(op NOT GLOB 'quantized_decomposed.*') AS operators,
        coalesce(min(iif(op GLOB 'quantized_decomposed.*', NULL, node_id)), min(node_id)) AS first_id
    FROM et_graph JOIN et_graph_node USING (graph_id) WHERE holds_handles GROUP BY graph_id, debug_handle)
SELECT coalesce(cost.method, m.name) AS method, h.debug_handle, n.name AS node, n.op AS node_op,
    path AS module, nullif(source, '') AS source, cost.kind, instruction, cost.op, backend, attribution,
    shared_with, calls_per_run, per_run_{unit}, p50_{unit}, share
FROM et_handle h JOIN et_method m USING (method_id)
LEFT JOIN cost ON cost.method_id = h.method_id AND cost.debug_handle = h.debug_handle
LEFT JOIN carriers c ON c.method_id = h.method_id AND c.debug_handle = h.debug_handle
LEFT JOIN et_graph_node n ON n.graph_id = c.graph_id AND n.node_id = coalesce(
    cost.node_id, iif(nodes = 1 OR (operators = 1 AND cost.kind IS NOT 'kernel'), first_id, NULL))
LEFT JOIN et_graph_node speaker ON speaker.graph_id = c.graph_id
    AND speaker.node_id = iif(n.op NOT GLOB 'quantized_decomposed.*', n.node_id, first_id)
LEFT JOIN et_module ON et_module.module_id = speaker.module_id
LEFT JOIN et_stack ON et_stack.stack_id = speaker.stack_id)sql";

constexpr std::array kJoinedViews{
    ViewDefinition{kHandlesView,
                   "a debug handle, with its graph node, its source line and an operator that ran it",
                   kHandlesSql},
    ViewDefinition{"nodes", "a node of the graph, with its module and source", kNodesSql},
    ViewDefinition{"node_arguments", "an argument of a node, or one item of a list argument", kArgumentsSql}};

}  // namespace

Table operatorTimes(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{.columns = {column::method(),
                            {"operator_id", ColumnKind::Integer},
                            column::callsPerRun(),
                            column::perRun(),
                            column::median(),
                            column::share()},
                .scale = profile.timeScale()};
    for (const auto& workload : measure(profile, filter.runsOnly(), progress)) {
        for (const OperatorRow& row : operatorRows(profile, *workload, {.method = workload->label})) {
            table.rows.push_back(
                {cells(workload->label, row.id, row.callsPerRun(), row.mean(), row.median(), row.share())});
        }
    }
    return table;
}

std::span<const ViewDefinition> joinedViews() {
    return kJoinedViews;
}

std::string selectOf(const ViewDefinition& view, const TimeScale& scale) {
    return fmt::format(fmt::runtime(view.select), fmt::arg("unit", nameOf(scale.displayUnit())));
}

}  // namespace etscope
