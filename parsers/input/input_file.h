#pragma once

#include <string>
#include <string_view>

#include "model/base/error.h"
#include "model/records/diagnostic.h"
#include "parsers/input/content_kind.h"
#include "parsers/input/storage/shared_bytes.h"

namespace etscope {

/// Where some bytes came from.
struct Origin {
    /// The file on disk.
    std::string path;
    /// For a zip's entry: `/model.pte`.
    std::string within;
    /// For one of several dumps or payloads of a file: `dump 2`.
    std::string part;
    /// The user gave this very file, not a folder or zip that holds it.
    bool named = false;

    /// `runs/bundle.zip/model.pte`, safe to print on one line.
    std::string label() const;
    /// The same without the folders on disk.
    std::string shortName() const;

    Error error(std::string_view cause) const;
    /// Says that the file is not used, and why.
    Diagnostic skipped(Severity severity, std::string_view cause, Remedy remedy = {}) const;
};

/// A file that is one of ours, unpacked but not yet parsed.
struct InputFile {
    ContentKind kind = ContentKind::Foreign;
    Origin origin;
    SharedBytes content;
};

/// In a catch block: the cause and remedy of a failure to read a file. Rethrows any other exception.
std::string describeReadFailure();

}  // namespace etscope
