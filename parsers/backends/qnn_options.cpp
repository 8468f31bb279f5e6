#include "parsers/backends/qnn_options.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "parsers/backends/common/blob_buffer.h"
#include "schemas/qnn_options_generated.h"

namespace etscope {
namespace {

struct QnnChip {
    int number;
    std::string_view name;
};

/// By Qualcomm's numbers.
constexpr auto kQnnChips = std::to_array<QnnChip>(
    {{30, "SM8350"},   {36, "SM8450"},   {39, "SA8295"},   {42, "SM8475"},   {43, "SM8550"},
     {45, "SXR1230P"}, {46, "SSG2115P"}, {52, "SA8255"},   {53, "SXR2230P"}, {57, "SM8650"},
     {58, "SSG2125P"}, {60, "SC8380XP"}, {62, "SA8540"},   {68, "SM8635"},   {69, "SM8750"},
     {70, "SM7675"},   {72, "SA8797"},   {75, "SXR2330P"}, {77, "QCS9100"},  {87, "SM8850"},
     {88, "SC8480XP"}, {93, "QCM6490"},  {95, "SAR2230P"}, {96, "SW6100"},   {97, "SM8845"}});

std::string qnnChoice(int number, std::initializer_list<std::string_view> names) {
    return static_cast<std::size_t>(number) < names.size() ? std::string(names.begin()[number])
                                                           : std::to_string(number);
}

}  // namespace

std::string describeQnnSpec(const CompileSpec& spec) {
    const BlobBuffer buffer(spec.value);
    const auto* options = spec.key == "qnn_compile_spec" ? buffer.root<fb::qnn::Options>("") : nullptr;
    if (options == nullptr || options->chip() == nullptr || options->processor() == nullptr) {
        return formatCompileSpec(spec);
    }
    constexpr int kHtp = 2;
    const auto* const chip = std::ranges::find(kQnnChips, options->chip()->model(), &QnnChip::number);
    std::vector<std::string> parts{
        chip != kQnnChips.end() ? fmt::format("soc_model={}", chip->name)
                                : fmt::format("soc_model=number {}", options->chip()->model()),
        "backend=" + qnnChoice(options->processor()->kind(), {"undefined", "GPU", "HTP", "DSP", "LPAI"})};
    if (const auto* htp = options->chip()->htp(); htp != nullptr && options->processor()->kind() == kHtp) {
        parts.push_back(fmt::format("htp_arch=V{}; vtcm={} MB", htp->architecture(), htp->vtcm_megabytes()));
    }
    if (const auto* htp = options->processor()->htp()) {
        parts.push_back("precision=" + qnnChoice(htp->precision(), {"quantized", "float16"}));
        parts.push_back("performance_mode=" +
                        qnnChoice(htp->power_mode(), {"default", "sustained high performance", "burst",
                                                      "high performance", "power saver", "low power saver",
                                                      "high power saver", "low balanced", "balanced"}));
    }
    parts.push_back("profile_level=" +
                    qnnChoice(options->profile_level(), {"off", "basic", "detailed", "optrace"}));
    if (options->compiles_on_device()) {
        parts.emplace_back("online_prepare");
    }
    if (options->logs_tensors()) {
        parts.emplace_back("dump_intermediate_outputs");
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace etscope
