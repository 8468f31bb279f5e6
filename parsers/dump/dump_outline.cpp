#include "parsers/dump/dump_outline.h"

#include "parsers/flat_access.h"
#include "parsers/input_limits.h"

namespace etscope {
namespace {

/// A table takes four bytes, and so does the offset that leads to it.
constexpr std::size_t kLeastBytesPerTable = 8;
/// An event takes its place in the list, its own table, and the start of the table that it holds.
constexpr std::size_t kLeastBytesPerEvent = 16;

constexpr flatbuffers::uoffset_t kBlocksPerReport = 256;

void requireVerified(bool verified) {
    if (!verified) {
        throw DamagedDump();
    }
}

/// The generated Verify() descends into every event; the plain table can be checked field by field.
const flatbuffers::Table& plainTable(const void* table) {
    return *static_cast<const flatbuffers::Table*>(table);
}

const etdump::Root& verifiedRoot(const DumpFrame& frame, flatbuffers::Verifier& verifier) {
    const flatbuffers::uoffset_t offset = verifier.VerifyOffset(frame.rootAt);
    requireVerified(offset != 0 && offset % sizeof(offset) == 0);
    const auto* root = flatbuffers::GetRoot<etdump::Root>(frame.bytes.data() + frame.rootAt);
    const flatbuffers::Table& table = plainTable(root);
    requireVerified(table.VerifyTableStart(verifier) &&
                    table.VerifyOffset(verifier, etdump::Root::VT_BLOCKS) &&
                    verifier.VerifyVector(root->blocks()) && verifier.EndTable());
    return *root;
}

bool verifyBlockFields(const etdump::Block& block, flatbuffers::Verifier& verifier) {
    using etdump::Block;
    const flatbuffers::Table& table = plainTable(&block);
    return table.VerifyTableStart(verifier) && table.VerifyOffset(verifier, Block::VT_NAME) &&
           verifier.VerifyString(block.name()) &&
           table.VerifyField<std::int32_t>(verifier, Block::VT_BUNDLED_INPUT, sizeof(std::int32_t)) &&
           table.VerifyOffset(verifier, Block::VT_ALLOCATORS) && verifier.VerifyVector(block.allocators()) &&
           table.VerifyOffset(verifier, Block::VT_EVENTS) && verifier.VerifyVector(block.events()) &&
           verifier.EndTable();
}

/// Release 0.1 used the same identifier, but kept a block's events where the allocators are now.
bool hasFirstReleaseLayout(const etdump::Block& block, Bytes bytes) {
    if (block.events() || !block.allocators() || block.allocators()->size() == 0) {
        return false;
    }
    const auto* first = reinterpret_cast<const etdump::Event*>(block.allocators()->Get(0));
    flatbuffers::Verifier verifier = dumpVerifier(bytes);
    const flatbuffers::Table& table = plainTable(first);
    return table.VerifyTableStart(verifier) && table.VerifyOffset(verifier, etdump::Event::VT_PROFILE) &&
           first->profile() && first->profile()->Verify(verifier) && first->profile()->end() != 0;
}

}  // namespace

flatbuffers::Verifier dumpVerifier(Bytes bytes) {
    constexpr flatbuffers::uoffset_t kMaxDepth = 16;
    const auto maxTables = static_cast<flatbuffers::uoffset_t>(bytes.size() / kLeastBytesPerTable);
    return flatbuffers::Verifier(bytes.data(), bytes.size(), kMaxDepth, maxTables);
}

std::vector<BlockOutline> outlineDump(const DumpFrame& frame, const Progress& progress) {
    flatbuffers::Verifier verifier = dumpVerifier(frame.bytes);
    const auto* blocks = verifiedRoot(frame, verifier).blocks();
    const flatbuffers::uoffset_t count = blocks ? blocks->size() : 0;
    checkDumpLimit(count, limits::kBlocks, "blocks");
    if (count > frame.bytes.size() / kLeastBytesPerTable) {
        refuseSelfRepeatingDump();
    }

    std::vector<BlockOutline> outline;
    std::size_t events = 0;
    std::size_t nameBytes = 0;
    for (flatbuffers::uoffset_t i = 0; i < count; ++i) {
        if (i % kBlocksPerReport == 0) {
            progress.report("Checking the ETDump", static_cast<double>(i) / count);
        }
        const etdump::Block& block = *blocks->Get(i);
        requireVerified(verifyBlockFields(block, verifier));
        if (hasFirstReleaseLayout(block, frame.bytes)) {
            throw FormatError(
                "the dump is in the format of ExecuTorch 0.1; record it again with 0.2 or later");
        }
        requireVerified(verifier.VerifyVectorOfTables(block.allocators()));
        outline.push_back({&block, block.events() ? block.events()->size() : 0, events});
        events += outline.back().events;
        nameBytes += flat::text(block.name()).size();
        if (events > frame.bytes.size() / kLeastBytesPerEvent) {
            refuseSelfRepeatingDump();
        }
    }
    checkDumpLimit(events, limits::kEvents, "events");
    checkDumpLimit(nameBytes, limits::kDumpTextBytes, "bytes of block names");
    if (events == 0) {
        throw FormatError(
            "the dump has no events; build the runtime with -DEXECUTORCH_ENABLE_EVENT_TRACER=ON and pass an "
            "ETDumpGen to load_method");
    }
    return outline;
}

}  // namespace etscope
