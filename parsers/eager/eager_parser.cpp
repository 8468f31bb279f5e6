#include "parsers/eager/eager_parser.h"

#include <fmt/format.h>
#include <zlib.h>

#include "model/base/enum_names.h"
#include "model/base/error.h"
#include "model/records/tensors/tensor_reader.h"
#include "parsers/dump/dump_parser.h"
#include "parsers/input/content_kind.h"
#include "parsers/input/storage/unpacker.h"
#include "parsers/input_limits.h"
#include "parsers/record/json.h"

namespace etscope {
namespace {

[[noreturn]] void refuseEagerResults(std::string_view fault) {
    throw FormatError(fmt::format("{}; profile the model again", fault));
}

class EagerReader {
public:
    EagerReader(Bytes zip, const Progress& progress)
        : archive_(zip), unpacker_(progress), progress_(progress) {}

    std::vector<EagerMethod> read(Bytes program) {
        json::Document header(textOf(std::string(kEagerHeaderEntry)));
        simdjson::ondemand::object root = objectOf(header);
        if (root["version"].get_int64().value() != 1) {
            throw FormatError("its eager PyTorch results are not in format version 1; update etscope");
        }
        if (root["program_crc32"].get_uint64().value() != crc32_z(0, program.data(), program.size())) {
            refuseEagerResults("its eager PyTorch results belong to another program");
        }
        std::vector<EagerMethod> methods;
        json::forItems(root["methods"].value(), [&](json::Value name) {
            EagerMethod& method = methods.emplace_back();
            method.name = json::string(name);
            readMethod(fmt::format("{}/", methods.size() - 1), method);
        });
        return methods;
    }

private:
    static simdjson::ondemand::object objectOf(json::Document& document) {
        std::optional<json::Value> root = document.root();
        if (!root) {
            throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
        }
        return root->get_object();
    }

    const ZipEntry& entryNamed(const std::string& name) const {
        const ZipEntry* entry = archive_.find(name);
        if (entry == nullptr) {
            refuseEagerResults(fmt::format("it lacks the entry {}", name));
        }
        return *entry;
    }

    std::string textOf(const std::string& name) const {
        return archive_.read(entryNamed(name), limits::kLogBytes);
    }

    SharedBytes bytesOf(const std::string& name) { return unpacker_.unzip(archive_, entryNamed(name)); }

    void readMethod(const std::string& folder, EagerMethod& method) {
        method.dump = parseDump(bytesOf(folder + "dump").bytes, progress_);
        const SharedBytes buffer = bytesOf(folder + "debug_buffer");
        method.debugBuffer = buffer.bytes;
        method.bufferOwner = buffer.owner;

        const SharedBytes values = bytesOf(folder + "values");
        json::Document index(textOf(folder + "index.json"));
        simdjson::ondemand::object root = objectOf(index);
        const std::optional<GraphStage> stage = enumNamed<GraphStage>(json::string(root["stage"].value()));
        if (!stage) {
            refuseEagerResults("it names an unknown stage of the graph");
        }
        method.results.stage = *stage;
        json::forItems(root["nodes"].value(), [&](json::Value item) {
            simdjson::ondemand::object entry = item.get_object();
            std::string node(json::string(entry["node"].value()));
            const std::size_t result = entry["result"].get_uint64().value();
            if (RawTensor tensor = tensorOf(entry, values); isDecodable(tensor)) {
                method.results.ofNodes[{std::move(node), result}] = std::move(tensor);
            }
        });
        json::forItems(root["outputs"].value(), [&](json::Value item) {
            simdjson::ondemand::object entry = item.get_object();
            RawTensor tensor = tensorOf(entry, values);
            // One that cannot be read keeps its place, since outputs are paired by position.
            method.results.outputs.push_back(isDecodable(tensor) ? std::move(tensor) : RawTensor());
        });
    }

    static RawTensor tensorOf(simdjson::ondemand::object& entry, const SharedBytes& values) {
        RawTensor tensor;
        tensor.dtype = json::string(entry["dtype"].value());
        json::forItems(entry["sizes"].value(),
                       [&](json::Value size) { tensor.sizes.push_back(size.get_int64().value()); });
        const std::uint64_t offset = entry["offset"].get_uint64().value();
        if (!elementCount(tensor.sizes) || offset > values.bytes.size()) {
            refuseEagerResults("it lists an impossible tensor");
        }
        tensor.strides = denseStrides(tensor.sizes);
        tensor.data = values.bytes.subspan(offset);
        tensor.owner = values.owner;
        if (elementBytes(tensor.dtype) > 0 && !fitsItsData(tensor)) {
            refuseEagerResults("its values are cut short");
        }
        return tensor;
    }

    ZipArchive archive_;
    Unpacker unpacker_;
    const Progress& progress_;
};

}  // namespace

std::vector<EagerMethod> parseEagerResults(Bytes zip, Bytes program, const Progress& progress) try {
    return EagerReader(zip, progress).read(program);
} catch (const simdjson::simdjson_error&) {
    refuseEagerResults("its list of eager PyTorch results is not the expected JSON");
}

}  // namespace etscope
