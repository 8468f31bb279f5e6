#include "app/cli/record/run_plan.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/record/dynamic_sizes.h"
#include "app/cli/record/input_values.h"
#include "app/cli/record/whole_files.h"
#include "model/records/tensors/tensor_reader.h"
#include "parsers/input/input_file.h"
#include "parsers/loader.h"
#include "parsers/npy/npy_parser.h"

namespace etscope {
namespace {

/// Enough for a comparison to tell a change from noise.
constexpr std::int64_t kUsualRepeat = 20;
constexpr std::int64_t kUsualWarmUp = 3;
constexpr std::int64_t kLargestInputBytes = std::int64_t{4} << 30;

std::vector<MethodChoice> chosenMethods(const Input<Program>& program, std::vector<MethodChoice> choices) {
    std::vector<std::string> names;
    for (const ProgramMethod& method : program.content.methods) {
        if (!method.constant) {
            names.push_back(method.name);
        }
    }
    if (names.empty()) {
        throw Origin{.path = program.path}.error(
            "its methods only return constants, so there is nothing to time; name another program");
    }
    if (choices.empty()) {
        for (const std::string& name : names) {
            choices.emplace_back().name = name;
        }
    }
    if (choices.front().name.empty()) {
        if (choices.size() == 2 && choices.back().inputs.empty()) {
            choices.front().name = choices.back().name;
            choices.pop_back();
        } else if (choices.size() == 1 && names.size() == 1) {
            choices.front().name = names.front();
        } else {
            throw Error(fmt::format("put each --input after its --method; the methods are {}",
                                    fmt::join(names, ", ")));
        }
    }
    for (const MethodChoice& choice : choices) {
        if (std::ranges::count(names, choice.name) == 0) {
            throw Origin{.path = program.path}.error(fmt::format(
                "there is no method {} to run; the methods are {}", choice.name, fmt::join(names, ", ")));
        }
        if (std::ranges::count(choices, choice.name, &MethodChoice::name) > 1) {
            throw Error(fmt::format("--method {} is given twice; give it once", choice.name));
        }
    }
    return choices;
}

/// Tensors at their largest and without values. Anything else has the value that it must have.
std::vector<PlannedInput> declaredInputs(const ProgramMethod& method) {
    std::vector<PlannedInput> inputs;
    for (const MethodValue& value : method.inputs) {
        PlannedInput& input = inputs.emplace_back();
        input.kind = value.kind;
        input.text = value.text;
        input.bytes = scalarValue(value.kind, value.text);
        if (value.tensor) {
            const ProgramTensor& tensor = method.tensors[*value.tensor];
            input.dtype = tensor.type.dtype;
            std::ranges::transform(tensor.type.shape, std::back_inserter(input.sizes), &Extent::size);
            input.order.resize(input.sizes.size());
            std::iota(input.order.begin(), input.order.end(), std::uint8_t{0});
            if (std::ranges::is_permutation(input.order, tensor.dimOrder)) {
                input.order = tensor.dimOrder;
            }
        }
        if (value.kind == "list" || (value.kind == "tensor" && elementBytes(input.dtype) == 0)) {
            throw Error(
                fmt::format("input {} of {} is a list or has an unknown type, which etscope cannot supply; "
                            "record this method from your own app",
                            inputs.size() - 1, method.name));
        }
    }
    return inputs;
}

/// Throws FormatError when the method does not take the tensor.
void giveTensor(const RawTensor& given, const ProgramMethod& method, std::size_t position,
                PlannedInput& input) {
    const TensorType& wanted = method.tensors[method.inputs[position].tensor.value()].type;
    const bool fits = std::ranges::equal(given.sizes, wanted.shape, [](std::int64_t size, Extent extent) {
        return extent.kind == Extent::Kind::Exact
                   ? size == extent.size
                   : extent.kind == Extent::Kind::Unknown || size <= extent.size;
    });
    // NumPy has no bfloat16.
    const bool narrows = given.dtype == "float32" && wanted.dtype == "bfloat16";
    if (!fits || (given.dtype != wanted.dtype && !narrows) || !fitsItsData(given)) {
        throw FormatError(fmt::format("it holds {}, but input {} of {} is {}; give that shape and type",
                                      formatTensor({given.dtype, exactShape(given.sizes)}), position,
                                      method.name, formatTensor(wanted)));
    }
    input.sizes = given.sizes;
    input.bytes = packedValues(given, wanted.dtype, input.order);
}

void giveFiles(const std::vector<std::filesystem::path>& files, PlannedSeries& series) {
    const auto tensors = std::ranges::count(series.inputs, "tensor", &PlannedInput::kind);
    if (std::ssize(files) != tensors) {
        throw Error(fmt::format("{} takes {} tensor{}, not {}; give one --input for each, in order",
                                series.method->name, tensors, tensors == 1 ? "" : "s", files.size()));
    }
    auto file = files.begin();
    for (std::size_t i = 0; i < series.inputs.size(); ++i) {
        if (series.inputs[i].kind == "tensor") {
            try {
                giveTensor(parseNpy(asBytes(readFileContent(*file))), *series.method, i, series.inputs[i]);
            } catch (const FormatError& error) {
                throw Origin{.path = file->string()}.error(error.what());
            }
            ++file;
        }
    }
    series.description.inputs.values = InputValues::Files;
}

/// False unless the program is a .bpte with a test case for the method.
bool giveTestCase(const Input<Program>& program, PlannedSeries& series) try {
    const auto cases = program.content.testInputs.find(series.method->name);
    if (cases == program.content.testInputs.end() || cases->second.empty() ||
        cases->second.front().size() != series.inputs.size()) {
        return false;
    }
    for (std::size_t i = 0; i < series.inputs.size(); ++i) {
        if (series.inputs[i].kind == "tensor") {
            giveTensor(cases->second.front()[i], *series.method, i, series.inputs[i]);
        }
    }
    series.description.inputs.values = InputValues::TestCase;
    return true;
} catch (const FormatError& error) {
    throw Origin{.path = program.path}.error(error.what());
}

void giveMadeUpValues(PlannedSeries& series) {
    for (std::size_t i = 0; i < series.inputs.size(); ++i) {
        if (PlannedInput& input = series.inputs[i]; input.kind == "tensor") {
            const std::optional<std::int64_t> count = elementCount(input.sizes);
            if (!count || *count > kLargestInputBytes / elementBytes(input.dtype)) {
                throw Error(fmt::format(
                    "input {} of {} would be larger than 4 GiB; give a smaller one with --sizes or --input",
                    i, series.method->name));
            }
            input.bytes = madeUpValues(input.dtype, *count, i);
        }
    }
}

PlannedSeries seriesAtSize(PlannedSeries series, std::int64_t size,
                           const std::vector<InputDimension>& varied) {
    for (const InputDimension& place : varied) {
        std::int64_t& extent = series.inputs[place.input].sizes[place.dimension];
        if (size > extent) {
            throw Error(fmt::format("--sizes: {} was exported for sizes up to {}, not {}",
                                    series.method->name, extent, size));
        }
        extent = size;
    }
    series.description.inputs.size = size;
    giveMadeUpValues(series);
    return series;
}

std::string inputTypesText(const std::vector<PlannedInput>& inputs) {
    std::vector<std::string> types;
    types.reserve(inputs.size());
    for (const PlannedInput& input : inputs) {
        types.push_back(input.kind == "tensor" ? formatTensor({input.dtype, exactShape(input.sizes)})
                        : input.text.empty()   ? input.kind
                                               : input.kind + ' ' + input.text);
    }
    return fmt::format("{}", fmt::join(types, ", "));
}

}  // namespace

std::vector<PlannedSeries> planRuns(const ProgramFiles& files, const RecordOptions& options,
                                    const Progress& progress) {
    std::optional<Input<ExportRecord>> record;
    if (!options.sizes.empty() && files.record) {
        LoadRequest request;
        request.paths.push_back(*files.record);
        record = readBundle(request, progress).record;
    }
    std::vector<PlannedSeries> plan;
    std::vector<InputDimension> unused = options.varied;
    for (const MethodChoice& choice : chosenMethods(files.program, options.methods)) {
        PlannedSeries series;
        series.method = &*std::ranges::find(files.program.content.methods, choice.name, &ProgramMethod::name);
        series.inputs = declaredInputs(*series.method);
        series.description.method = choice.name;
        // Each run's tensors take room, and logging spoils the times anyway.
        series.description.warmUps = options.warmUp.value_or(options.tensors ? 0 : kUsualWarmUp);
        series.description.runs = options.repeat.value_or(options.tensors ? 1 : kUsualRepeat);
        std::vector<InputDimension> varied;
        if (!options.sizes.empty() && choice.inputs.empty()) {
            varied = variedDimensions(*series.method, record ? &record->content : nullptr, options.varied);
            std::erase_if(unused,
                          [&](InputDimension place) { return std::ranges::count(varied, place) > 0; });
        }
        if (!varied.empty()) {
            for (const std::int64_t size : options.sizes) {
                plan.push_back(seriesAtSize(series, size, varied));
            }
            continue;
        }
        if (!choice.inputs.empty()) {
            giveFiles(choice.inputs, series);
        } else if (!giveTestCase(files.program, series)) {
            giveMadeUpValues(series);
        }
        plan.push_back(std::move(series));
    }
    if (!unused.empty()) {
        throw Error(fmt::format(
            "--vary {}:{} is not a dynamic dimension; etscope-cli report method-io lists the inputs",
            unused.front().input, unused.front().dimension));
    }
    const auto hasSize = [](const PlannedSeries& series) {
        return series.description.inputs.size.has_value();
    };
    if (!options.sizes.empty() && std::ranges::none_of(plan, hasSize)) {
        throw Error(
            "--sizes applies only to a method that has a dynamic input size and is given no --input; export "
            "with dynamic_shapes, or leave out --input");
    }
    for (PlannedSeries& series : plan) {
        series.description.inputs.types = inputTypesText(series.inputs);
    }
    return plan;
}

}  // namespace etscope
