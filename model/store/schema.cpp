#include "model/store/schema.h"

namespace etscope {
namespace {

// Ids count from 0 without gaps. Times are ticks.
constexpr const char* kSchema = R"sql(
CREATE TABLE et_time_scale(tick TEXT, clock_hz REAL, unit TEXT);
CREATE TABLE et_file(
    file_id INTEGER PRIMARY KEY, kind TEXT NOT NULL, path TEXT NOT NULL, name TEXT NOT NULL,
    used INTEGER NOT NULL);
CREATE TABLE et_diagnostic(severity TEXT NOT NULL, code TEXT NOT NULL, message TEXT NOT NULL);
CREATE TABLE et_backend(backend TEXT NOT NULL, caveat TEXT NOT NULL);

CREATE TABLE et_method(
    method_id INTEGER PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, instructions INTEGER,
    dynamic INTEGER NOT NULL, root_module_id INTEGER NOT NULL);
CREATE TABLE et_module(
    module_id INTEGER PRIMARY KEY, method_id INTEGER NOT NULL REFERENCES et_method,
    parent_id INTEGER REFERENCES et_module, path TEXT NOT NULL, class TEXT NOT NULL);
CREATE TABLE et_handle(
    method_id INTEGER NOT NULL REFERENCES et_method, debug_handle INTEGER NOT NULL,
    PRIMARY KEY(method_id, debug_handle)) WITHOUT ROWID;
CREATE TABLE et_stack_frame(
    stack_id INTEGER NOT NULL, depth INTEGER NOT NULL, file TEXT NOT NULL, line INTEGER NOT NULL,
    function TEXT NOT NULL, code TEXT NOT NULL,
    PRIMARY KEY(stack_id, depth)) WITHOUT ROWID;
CREATE TABLE et_node(
    method_id INTEGER NOT NULL, node_id INTEGER NOT NULL, debug_handle INTEGER, name TEXT NOT NULL,
    op TEXT NOT NULL, original_op TEXT NOT NULL, module_id INTEGER REFERENCES et_module, stack_id INTEGER,
    inputs TEXT NOT NULL, outputs TEXT NOT NULL,
    PRIMARY KEY(method_id, node_id),
    FOREIGN KEY(method_id, debug_handle) REFERENCES et_handle) WITHOUT ROWID;
CREATE INDEX et_node_by_handle ON et_node(method_id, debug_handle);
CREATE TABLE et_edge(
    method_id INTEGER NOT NULL, consumer_id INTEGER NOT NULL, producer_id INTEGER NOT NULL,
    PRIMARY KEY(method_id, consumer_id, producer_id)) WITHOUT ROWID;
CREATE TABLE et_instruction_handle(
    method_id INTEGER NOT NULL, instruction INTEGER NOT NULL, debug_handle INTEGER NOT NULL,
    FOREIGN KEY(method_id, debug_handle) REFERENCES et_handle);
CREATE TABLE et_delegate_map(
    method_id INTEGER NOT NULL, instruction INTEGER NOT NULL, delegate_id TEXT NOT NULL,
    debug_handle INTEGER NOT NULL,
    FOREIGN KEY(method_id, debug_handle) REFERENCES et_handle);

CREATE TABLE et_operator(
    operator_id INTEGER PRIMARY KEY, method_id INTEGER NOT NULL REFERENCES et_method, kind TEXT NOT NULL,
    instruction INTEGER, delegate_id TEXT NOT NULL, op TEXT NOT NULL, backend TEXT NOT NULL,
    module_id INTEGER NOT NULL REFERENCES et_module, attribution TEXT NOT NULL, shapes TEXT NOT NULL,
    inputs TEXT NOT NULL, outputs TEXT NOT NULL, source TEXT NOT NULL, stack_id INTEGER,
    inserted INTEGER NOT NULL, estimated INTEGER NOT NULL, note TEXT NOT NULL);
CREATE TABLE et_operator_handle(
    operator_id INTEGER NOT NULL REFERENCES et_operator, method_id INTEGER NOT NULL,
    debug_handle INTEGER NOT NULL,
    PRIMARY KEY(operator_id, debug_handle),
    FOREIGN KEY(method_id, debug_handle) REFERENCES et_handle) WITHOUT ROWID;
CREATE TABLE et_operator_sharer(
    operator_id INTEGER NOT NULL REFERENCES et_operator, module_id INTEGER NOT NULL REFERENCES et_module);
CREATE TABLE et_instruction(
    method_id INTEGER NOT NULL REFERENCES et_method, instruction INTEGER NOT NULL,
    operator_id INTEGER NOT NULL REFERENCES et_operator, nodes INTEGER, blob_bytes INTEGER,
    PRIMARY KEY(method_id, instruction)) WITHOUT ROWID;

CREATE TABLE et_site(
    site_id INTEGER PRIMARY KEY, method_id INTEGER NOT NULL REFERENCES et_method, event TEXT NOT NULL,
    instruction INTEGER, delegate_id TEXT NOT NULL, role TEXT NOT NULL, placement TEXT NOT NULL,
    label TEXT NOT NULL, backend TEXT NOT NULL, operator_id INTEGER REFERENCES et_operator,
    module_id INTEGER REFERENCES et_module, phase_kind TEXT NOT NULL, counter_unit TEXT NOT NULL,
    per_operator INTEGER NOT NULL);
CREATE TABLE et_plan(
    pattern_id INTEGER NOT NULL, method_id INTEGER NOT NULL REFERENCES et_method, site_ids BLOB NOT NULL);
CREATE TABLE et_block(
    block INTEGER PRIMARY KEY, file_id INTEGER NOT NULL REFERENCES et_file, name TEXT NOT NULL,
    kind TEXT NOT NULL, pattern_id INTEGER NOT NULL, bundled_input INTEGER, start INTEGER NOT NULL,
    length INTEGER NOT NULL, total INTEGER, method_id INTEGER NOT NULL REFERENCES et_method, match TEXT,
    label TEXT NOT NULL, assigned_method_id INTEGER REFERENCES et_method, assigned_label TEXT);
CREATE TABLE et_block_events(
    block INTEGER PRIMARY KEY REFERENCES et_block, origin INTEGER NOT NULL, durations BLOB NOT NULL,
    offsets BLOB NOT NULL);
)sql";

// What the program holds and what the runs logged. These name a method, not its id, because they stay true
// of a program that lends the profile no names.
constexpr const char* kContentSchema = R"sql(
CREATE TABLE et_arena(
    arena_id INTEGER PRIMARY KEY, method TEXT NOT NULL, arena INTEGER NOT NULL, planned_bytes INTEGER NOT NULL);
CREATE TABLE et_lifetime(
    arena_id INTEGER NOT NULL REFERENCES et_arena, offset INTEGER NOT NULL, bytes INTEGER NOT NULL,
    first INTEGER NOT NULL, last INTEGER NOT NULL, role TEXT NOT NULL, instruction INTEGER, op TEXT NOT NULL,
    name TEXT NOT NULL, dtype TEXT NOT NULL, shape TEXT NOT NULL);
CREATE TABLE et_allocation(block INTEGER NOT NULL REFERENCES et_block, allocator TEXT NOT NULL, bytes INTEGER NOT NULL);

CREATE TABLE et_size_part(part TEXT NOT NULL, bytes INTEGER NOT NULL);
CREATE TABLE et_size_item(
    part TEXT NOT NULL, name TEXT NOT NULL, bytes INTEGER NOT NULL, method TEXT NOT NULL, instruction INTEGER,
    op TEXT NOT NULL, dtype TEXT NOT NULL, shape TEXT NOT NULL);
CREATE TABLE et_external_weight(
    name TEXT NOT NULL, file TEXT, bytes INTEGER NOT NULL, dtype TEXT NOT NULL, shape TEXT NOT NULL,
    shared INTEGER NOT NULL);
CREATE TABLE et_constant(method TEXT NOT NULL, value TEXT NOT NULL);
CREATE TABLE et_method_value(
    method TEXT NOT NULL, direction TEXT NOT NULL, position INTEGER NOT NULL, dtype TEXT NOT NULL,
    shape TEXT NOT NULL, bytes INTEGER, planned INTEGER);
CREATE TABLE et_needed_op(
    method TEXT NOT NULL, op TEXT NOT NULL, kind TEXT NOT NULL, instructions INTEGER NOT NULL,
    dtypes TEXT NOT NULL);

CREATE TABLE et_tensor(
    tensor_id INTEGER PRIMARY KEY, block INTEGER NOT NULL REFERENCES et_block, instruction INTEGER,
    delegate_id TEXT NOT NULL, dtype TEXT NOT NULL, sizes TEXT NOT NULL, strides TEXT NOT NULL,
    offset INTEGER NOT NULL, min REAL, max REAL, mean REAL, non_finite INTEGER, nans INTEGER NOT NULL);
CREATE TABLE et_accuracy(
    block INTEGER NOT NULL REFERENCES et_block, method_id INTEGER NOT NULL REFERENCES et_method,
    output INTEGER NOT NULL, test_case INTEGER NOT NULL, paired_in_order INTEGER NOT NULL, mse REAL,
    snr_db REAL, cosine REAL, note TEXT NOT NULL);
)sql";

}  // namespace

void createSchema(Database& database) {
    database.execute(kSchema);
    database.execute(kContentSchema);
}

}  // namespace etscope
