#pragma once

#include <filesystem>

#include "model/store/catalog.h"

namespace etscope {

/// Throws Error when `destination` is one of the profile's inputs, by any name or link.
void refuseToOverwriteInput(const Catalog& catalog, const std::filesystem::path& destination);

/// What is about to be written.
enum class NewContent { Session, Other };

/// Throws Error unless `destination` is missing or may be replaced. Recordings come in many forms, and may be
/// damaged, so this knows what may go: writable text without a dump in it, an image or array such as etscope
/// writes, and a session in favour of another.
void refuseToLoseFile(const std::filesystem::path& destination, NewContent content);

bool isSessionFile(const std::filesystem::path& path);

}  // namespace etscope
