#include "parsers/input/selection.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/loading/load.h"
#include "parsers/dump/dump_frame.h"
#include "parsers/input_limits.h"

namespace etscope {
namespace {

using InputFiles = std::vector<InputFile>;

InputFiles filesOfKind(const InputFiles& files, ContentKind kind) {
    InputFiles found;
    std::copy_if(files.begin(), files.end(), std::back_inserter(found),
                 [kind](const InputFile& file) { return file.kind == kind; });
    if (found.size() > limits::kDumps) {
        throw found.back().origin.error(
            fmt::format("it is over the limit of {} files of one kind; open fewer together", limits::kDumps));
    }
    return found;
}

bool sameContent(const InputFile& a, const InputFile& b) {
    return asText(a.content.bytes) == asText(b.content.bytes);
}

/// A .bpte holds its .pte byte for byte.
bool embeds(const InputFile& outer, const InputFile& inner) {
    constexpr std::size_t kOffsetAndIdentifier = 8;
    const std::string_view whole = asText(outer.content.bytes);
    const std::string_view part = asText(inner.content.bytes);
    if (outer.kind != ContentKind::Program || whole.size() <= part.size() || whole.substr(4, 2) != "BP") {
        return false;
    }
    const std::size_t at = whole.find(part.substr(0, kOffsetAndIdentifier), 1);
    return at != std::string_view::npos && whole.substr(at).starts_with(part);
}

/// Drops each file whose content another has too. The one that stays counts as named if either was.
InputFiles withoutCopies(InputFiles files) {
    InputFiles kept;
    for (InputFile& file : files) {
        const auto twin = std::find_if(kept.begin(), kept.end(), [&](const InputFile& other) {
            return sameContent(other, file) || embeds(other, file) || embeds(file, other);
        });
        if (twin == kept.end()) {
            kept.push_back(std::move(file));
            continue;
        }
        const bool named = twin->origin.named || file.origin.named;
        if (file.content.bytes.size() > twin->content.bytes.size()) {
            *twin = std::move(file);
        }
        twin->origin.named = named;
    }
    return kept;
}

std::string_view withoutPadding(const InputFile& dump) {
    return asText(dump.content.bytes)
        .substr(0, declaredDumpSize(dump.content.bytes).value_or(std::string_view::npos));
}

/// A simulator can print the very same dump twice, so equal dumps within one file are separate runs.
InputFiles distinctDumps(const InputFiles& dumps, std::vector<Diagnostic>& diagnostics) {
    InputFiles kept;
    std::unordered_map<std::size_t, std::vector<const InputFile*>> keptByStart;
    for (const InputFile& dump : dumps) {
        auto& alike = keptByStart[std::hash<std::string_view>()(withoutPadding(dump).substr(0, kHeadBytes))];
        const auto twin = std::ranges::find_if(alike, [&](const InputFile* other) {
            return (other->origin.path != dump.origin.path || other->origin.within != dump.origin.within) &&
                   other->content.bytes.size() == dump.content.bytes.size() &&
                   withoutPadding(*other) == withoutPadding(dump);
        });
        if (twin == alike.end()) {
            alike.push_back(&dump);
            kept.push_back(dump);
        } else {
            diagnostics.push_back(dump.origin.skipped(
                Severity::Info, fmt::format("it is a copy of {}, so those runs are counted only once",
                                            (*twin)->origin.label())));
        }
    }
    return kept;
}

std::vector<std::string> labelsOf(const InputFiles& files) {
    std::vector<std::string> labels;
    for (const InputFile& file : files) {
        labels.push_back(file.origin.label());
    }
    return labels;
}

template <typename Wanted>
void narrowTo(InputFiles& files, Wanted wanted) {
    if (std::any_of(files.begin(), files.end(), wanted)) {
        std::erase_if(files, [&](const InputFile& file) { return !wanted(file); });
    }
}

void narrowToNamed(InputFiles& files) {
    narrowTo(files, [](const InputFile& file) { return file.origin.named; });
}

std::optional<InputFile> chooseOne(InputFiles files, std::string_view plural,
                                   const std::vector<std::string>& chosen,
                                   std::vector<Diagnostic>& diagnostics) {
    InputFiles rivals = withoutCopies(std::move(files));
    if (rivals.empty()) {
        return std::nullopt;
    }
    narrowTo(rivals, [&](const InputFile& file) {
        return std::find(chosen.begin(), chosen.end(), file.origin.label()) != chosen.end();
    });
    const InputFiles unchosen = rivals;
    narrowToNamed(rivals);
    if (rivals.size() > 1) {
        const std::vector<std::string> labels = labelsOf(rivals);
        throw ChoiceNeeded(fmt::format("there are {} different {} ({}); open only the one that was run",
                                       labels.size(), plural, fmt::join(labels, ", ")),
                           labels);
    }
    for (const InputFile& file : unchosen) {
        if (file.origin.named != rivals.front().origin.named) {
            diagnostics.push_back(file.origin.skipped(
                Severity::Info,
                fmt::format("{} was given explicitly, and is used instead", rivals.front().origin.label())));
        }
    }
    return std::move(rivals.front());
}

/// Times do not depend on the buffer, so rivals stop nothing; but a wrong one would give wrong tensors.
std::optional<InputFile> chooseDebugBuffer(InputFiles files, std::vector<Diagnostic>& diagnostics) {
    InputFiles rivals = withoutCopies(std::move(files));
    narrowToNamed(rivals);
    if (rivals.size() == 1) {
        return std::move(rivals.front());
    }
    if (!rivals.empty()) {
        diagnostics.push_back(rivals.front().origin.skipped(
            Severity::Warning, fmt::format("it is one of {} different debug buffers", rivals.size()),
            {"give the right one explicitly", Action::ChooseDebugBuffer}));
    }
    return std::nullopt;
}

}  // namespace

SelectedFiles selectFiles(const std::vector<InputFile>& files, const std::vector<std::string>& chosen) {
    if (files.empty()) {
        throw Error("no files were given; name a folder, a zip, an ETDump, an ETRecord or a program");
    }
    if (const InputFiles sessions = filesOfKind(files, ContentKind::Session); !sessions.empty()) {
        throw sessions.front().origin.error(
            "it is a database; a saved session opens on its own, without other files");
    }
    SelectedFiles selected;
    selected.dumps = distinctDumps(filesOfKind(files, ContentKind::Dump), selected.diagnostics);
    selected.program =
        chooseOne(filesOfKind(files, ContentKind::Program), "programs", chosen, selected.diagnostics);
    selected.record =
        chooseOne(filesOfKind(files, ContentKind::Record), "records", chosen, selected.diagnostics);
    selected.debugBuffer =
        chooseDebugBuffer(filesOfKind(files, ContentKind::DebugBuffer), selected.diagnostics);
    selected.tensorData = withoutCopies(filesOfKind(files, ContentKind::TensorData));
    selected.partitionerLogs = withoutCopies(filesOfKind(files, ContentKind::PartitionerLog));
    selected.descriptions = withoutCopies(filesOfKind(files, ContentKind::Description));
    selected.eagerResults = withoutCopies(filesOfKind(files, ContentKind::EagerResults));
    if (selected.dumps.empty() && !selected.program && !selected.record) {
        const ContentKind kind = files.front().kind;
        throw files.front().origin.error(
            kind == ContentKind::TensorData ? "it holds only weights; open it with its .pte"
            : kind == ContentKind::Description
                ? "it only describes a recording; open the folder that holds it"
            : kind == ContentKind::EagerResults
                ? "it holds only eager PyTorch's results; open it with its .pte and ETRecord"
            : kind == ContentKind::PartitionerLog
                ? "it holds only a partitioner's reasons; open it with its .pte and ETRecord"
                : "it is a debug buffer, which holds only the values of logged tensors; open it with its "
                  "ETDump");
    }
    return selected;
}

}  // namespace etscope
