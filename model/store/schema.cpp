#include "model/store/schema.h"

#include <array>

#include <fmt/format.h>

#include "model/store/tables/content_rows.h"
#include "model/store/tables/diagnostic_row.h"
#include "model/store/tables/eager_gap_row.h"
#include "model/store/tables/graph_rows.h"
#include "model/store/tables/program_graph_rows.h"
#include "model/store/tables/recording_rows.h"
#include "model/store/tables/refusal_row.h"
#include "model/store/tables/time_rows.h"
#include "model/store/tables/weight_rows.h"

namespace etscope {
namespace {

template <typename... Rows>
std::vector<TableDefinition> defineTables() {
    return {defineTable<Rows>()...};
}

constexpr std::string_view kNodeViewSql = R"sql(
SELECT method_id, node_id, debug_handle, name, op, original_op, module_id, stack_id,
    coalesce(untyped.inputs, (SELECT group_concat(display, char(10)) FROM (
        SELECT display FROM et_operand o JOIN et_value USING (graph_id, value_id) JOIN et_type USING (type_id)
        WHERE o.graph_id = n.graph_id AND o.node_id = n.node_id ORDER BY position, item)), '') AS inputs,
    coalesce(untyped.outputs, (SELECT group_concat(display, char(10)) FROM (
        SELECT display FROM et_result r JOIN et_value USING (graph_id, value_id) JOIN et_type USING (type_id)
        WHERE r.graph_id = n.graph_id AND r.node_id = n.node_id ORDER BY position)), '') AS outputs
FROM et_graph JOIN et_graph_node n USING (graph_id) LEFT JOIN et_untyped_node untyped USING (graph_id, node_id)
WHERE holds_handles)sql";

constexpr std::string_view kEdgeViewSql = R"sql(
SELECT method_id, node_id AS consumer_id, producer_id
FROM et_graph JOIN et_operand USING (graph_id) JOIN et_value USING (graph_id, value_id)
WHERE holds_handles AND producer_id NOT NULL
UNION SELECT method_id, consumer_id, producer_id FROM et_graph JOIN et_untyped_edge USING (graph_id))sql";

constexpr std::array kStoreViews{
    ViewDefinition{"et_node",
                   "a node of the graph that a method's debug handles refer to, with its tensors as text",
                   kNodeViewSql},
    ViewDefinition{"et_edge", "a pair of those nodes where one takes a tensor from the other", kEdgeViewSql}};

}  // namespace

std::vector<TableDefinition> storeTables() {
    return defineTables<TimeScaleRow, FileInfo, DiagnosticRow, BackendRow, MethodInfo, ModuleInfo, HandleRow,
                        InstructionHandleRow, DelegateMapRow, StackRow, StackFrameRow, GraphRow, NodeRow,
                        ArgumentRow, OperandRow, ResultRow, ValueRow, QuantizationRow, TypeRow, DimensionRow,
                        UntypedNodeRow, UntypedEdgeRow, LoggedRefusalRow, ProgramNodeRow, ProgramEdgeRow,
                        OperatorInfo, OperatorHandleRow, OperatorSharerRow, SignatureRow, InstructionRow,
                        SiteInfo, SiteSequenceRow, BlockRow, BlockEventsRow, RecordingRow, RecordedRunRow,
                        ArenaRow, LifetimeRow, AllocationRow, FilePart, SizeItemRow, ExternalWeightRow,
                        WeightRow, WeightUseRow, ConstantRow, MethodValueRow, NeededOpRow, LoggedTensorRow,
                        AccuracyRow, EagerGapRow>();
}

std::span<const ViewDefinition> storeViews() {
    return kStoreViews;
}

void createSchema(Database& database) {
    for (const TableDefinition& table : storeTables()) {
        database.execute(table.createSql().c_str());
    }
    database.execute("CREATE INDEX et_node_by_handle ON et_graph_node(graph_id, debug_handle)");
    for (const ViewDefinition& view : storeViews()) {
        database.execute(fmt::format("CREATE VIEW {} AS {}", view.name, view.select).c_str());
    }
}

}  // namespace etscope
