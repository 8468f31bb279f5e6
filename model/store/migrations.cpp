#include "model/store/migrations.h"

namespace etscope {
namespace {

// A released step never changes, so it spells out its tables. Version 1 kept a graph's tensors only as text,
// and a source line only for the stack traces of operators.
constexpr const char* kToVersion2 = R"sql(
CREATE TABLE et_graph(graph_id INTEGER, method_id INTEGER, stage TEXT, holds_handles INTEGER, typed INTEGER);
INSERT INTO et_graph SELECT DISTINCT method_id, method_id, 'edge', 1, 0 FROM et_node;
CREATE TABLE et_graph_node(
    graph_id INTEGER, node_id INTEGER, debug_handle INTEGER, name TEXT, op TEXT, original_op TEXT,
    module_id INTEGER, stack_id INTEGER, argument_list_id INTEGER);
INSERT INTO et_graph_node
    SELECT method_id, node_id, debug_handle, name, op, original_op, module_id, stack_id, NULL FROM et_node;
CREATE TABLE et_untyped_node(graph_id INTEGER, node_id INTEGER, inputs TEXT, outputs TEXT);
INSERT INTO et_untyped_node SELECT method_id, node_id, inputs, outputs FROM et_node;
DROP TABLE et_node;
ALTER TABLE et_edge RENAME TO et_untyped_edge;
ALTER TABLE et_untyped_edge RENAME method_id TO graph_id;

CREATE TABLE et_argument(
    graph_id INTEGER, argument_list_id INTEGER, position INTEGER, item INTEGER, name TEXT, kind TEXT,
    integer_value INTEGER, real_value REAL, text_value TEXT);
CREATE TABLE et_operand(graph_id INTEGER, node_id INTEGER, position INTEGER, item INTEGER, value_id INTEGER);
CREATE TABLE et_result(graph_id INTEGER, node_id INTEGER, position INTEGER, value_id INTEGER);
CREATE TABLE et_value(
    graph_id INTEGER, value_id INTEGER, type_id INTEGER, role TEXT, weight_name TEXT, producer_id INTEGER,
    is_output INTEGER);
CREATE TABLE et_quantization(
    graph_id INTEGER, value_id INTEGER, scale REAL, zero_point INTEGER, scales_value_id INTEGER,
    zero_points_value_id INTEGER, quant_min INTEGER, quant_max INTEGER, axis INTEGER, group_size INTEGER);
CREATE TABLE et_type(type_id INTEGER, dtype TEXT, rank INTEGER, display TEXT);
CREATE TABLE et_dimension(
    type_id INTEGER, dimension INTEGER, size INTEGER, dynamic INTEGER, memory_order INTEGER);

CREATE TABLE et_stack(stack_id INTEGER, source TEXT);
INSERT INTO et_stack SELECT stack_id, max(source) FROM (
    SELECT stack_id, '' AS source FROM et_stack_frame
    UNION ALL SELECT stack_id, source FROM et_operator WHERE stack_id NOT NULL) GROUP BY stack_id;

ALTER TABLE et_arena ADD device TEXT;
ALTER TABLE et_method_value ADD dim_order TEXT;
ALTER TABLE et_instruction ADD compile_specs TEXT;
ALTER TABLE et_operator ADD output_count INTEGER;
UPDATE et_operator SET output_count = length(outputs) - length(replace(outputs, char(10), '')) + (outputs != '');
ALTER TABLE et_operator ADD node_id INTEGER;

ALTER TABLE et_diagnostic ADD file TEXT;
ALTER TABLE et_diagnostic ADD cause TEXT;
ALTER TABLE et_diagnostic ADD remedy TEXT;
ALTER TABLE et_diagnostic ADD action TEXT;
UPDATE et_diagnostic SET file = '', cause = message, remedy = '', action = 'none';
UPDATE et_diagnostic SET cause = substr(message, 1, instr(message, ' State the tick:') - 1),
    remedy = 'State the tick, and the clock rate for time.', action = 'state-tick' WHERE code = 'tick-assumed';
UPDATE et_diagnostic SET cause = substr(message, 1, instr(message, '; open that file too') - 1),
    remedy = 'open that file too.', action = 'add-debug-buffer' WHERE code = 'no-debug-buffer';
)sql";

constexpr const char* kToVersion3 = R"sql(
CREATE TABLE et_logged_refusal(method_id INTEGER, node_id INTEGER, backend TEXT, reason TEXT, message TEXT);
CREATE TABLE et_recording(file_id INTEGER, device TEXT, runner TEXT, release TEXT, threads INTEGER);
CREATE TABLE et_recorded_run(block INTEGER, method TEXT, inputs TEXT, input_values TEXT, size INTEGER);
CREATE TABLE et_program_node(
    method_id INTEGER, node_id INTEGER, kind TEXT, instruction INTEGER, blob_handle INTEGER, name TEXT, scope TEXT,
    result TEXT, bytes INTEGER);
CREATE TABLE et_program_edge(method_id INTEGER, consumer_id INTEGER, producer_id INTEGER, tensor TEXT);
CREATE TABLE et_weight(
    weight_id INTEGER, file_number INTEGER, file TEXT, part TEXT, key TEXT, offset INTEGER, bytes INTEGER,
    same_as INTEGER, sampled_bytes INTEGER, equal INTEGER);
CREATE TABLE et_weight_use(
    weight_id INTEGER, method TEXT, instruction INTEGER, module TEXT, attribution TEXT, name TEXT, role TEXT,
    dtype TEXT, shape TEXT);
CREATE TABLE et_signature(
    signature_id INTEGER, is_result INTEGER, position INTEGER, dtype TEXT, dimension INTEGER, size INTEGER,
    dynamic INTEGER);
ALTER TABLE et_operator ADD signature_id INTEGER;
CREATE TABLE et_eager_gap(
    method TEXT, instruction INTEGER, output INTEGER, op TEXT, module TEXT, node TEXT, dtype TEXT, shape TEXT,
    mse REAL, snr_db REAL, cosine REAL, inferred INTEGER, largest_loss INTEGER);
ALTER TABLE et_size_item ADD weight_id INTEGER;
ALTER TABLE et_external_weight ADD weight_id INTEGER;
)sql";

}  // namespace

std::vector<std::string> sessionMigrations() {
    return {kToVersion2, kToVersion3};
}

}  // namespace etscope
